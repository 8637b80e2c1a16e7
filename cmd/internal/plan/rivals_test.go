package plan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/render"
)

const (
	bareNode = "apiVersion: v1\nkind: Node\nmetadata: {name: worker-0, labels: {kubernetes.io/hostname: worker-0}}\n"
	// twoDisks is a discovery result, which does not tell where a by-path link leads.
	twoDisks = `---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscoveryResult
metadata: {name: discovery-result-worker-0, namespace: openshift-local-storage}
spec: {nodeName: worker-0}
status:
  discoveredDevices:
  - {path: /dev/sda, deviceID: /dev/disk/by-id/wwn-0x01, type: disk, size: 21474836480, property: NonRotational, status: {state: Available}}
  - {path: /dev/sdb, deviceID: /dev/disk/by-id/wwn-0x02, type: disk, size: 21474836480, property: NonRotational, status: {state: Available}}
  discoveredTimeStamp: "2026-01-01T00:00:00Z"
`
)

// A disk must never go to a resource, or be wiped, that its row says nothing of.
func TestAnUncertainDiskNamesAllThatMayGetIt(t *testing.T) {
	set := func(name string) *request {
		return &request{name: name, limit: 9, excludes: "none", types: []string{"disk"}, most: 100}
	}
	guess := func(name string, wipe bool) *request {
		return &request{name: name, paths: []string{"/dev/disk/by-path/pci-" + name}, wipe: wipe}
	}
	for name, test := range map[string]struct {
		requests []*request
		pvs      string
		want     []string
	}{
		"three sets":       {requests: []*request{set("a"), set("b"), set("c")}, want: []string{"LocalVolumeSet/a", "LocalVolumeSet/b", "LocalVolumeSet/c"}},
		"unlikely volumes": {requests: []*request{guess("a", false), guess("b", false)}, want: []string{"LocalVolume/a", "LocalVolume/b"}},
		"an unlikely wipe": {requests: []*request{guess("a", true)}, want: []string{"force wipe erases it if it goes to LocalVolume/a"}},
		"a rival's wipe":   {requests: []*request{guess("a", true), set("b")}, want: []string{"force wipe erases it if it goes to LocalVolume/a"}},
		"a set that may have seen the disk already": {
			requests: []*request{{name: "a", paths: []string{"/dev/disk/by-id/wwn-0x01", "/dev/disk/by-id/wwn-0x02"}}, set("b")},
			pvs:      fmt.Sprintf(heldPV, pvName("wwn-0x02", "a"), "LocalVolume", "a", "wwn-0x02", "sdb", 20),
			want:     []string{"LocalVolume/a", "LocalVolumeSet/b", "both ask for it"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := render.Options{Review: true}
			options.Stdin = strings.NewReader((&world{requests: test.requests}).manifests())
			result, err := render.Paths([]string{"-"}, options)
			if err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(t.TempDir(), "cluster.yaml")
			if err := os.WriteFile(file, []byte(bareNode+twoDisks+test.pvs), 0o644); err != nil {
				t.Fatal(err)
			}
			sda := planOf(t, result, []string{file}).Disks[0]
			for _, want := range test.want {
				if sda.Certain || !strings.Contains(sda.Reason, want) {
					t.Errorf("got %+v, want it uncertain, with %q in its reason", sda, want)
				}
			}
		})
	}
}
