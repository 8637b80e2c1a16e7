package status_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/status"
	"github.com/lvrender/lvrender/schemas"
)

// warning is an event of n1's diskmaker, from a day after the discovery results.
func warning(message string) string {
	return clustertest.Namespaced("v1", "Event", "e", fmt.Sprintf(
		`type: Warning, reason: Error, involvedObject: {kind: LocalVolume, name: db}, lastTimestamp: "2026-01-02T00:00:00Z", message: %q`, message))
}

func absent(node, path string) string {
	return warning(node + " - unable to add disk-id " + path + " to local disk pool: lstat " + path + ": no such file or directory")
}

func link(ids ...string) string {
	const target = id + "wwn-a"
	return clustertest.Namespaced(schemas.StorageV1, "LocalVolumeDeviceLink", "a",
		"spec: {nodeName: n1}, status: {currentLinkTarget: "+target+", validLinkTargets: ["+strings.Join(ids, ", ")+"]}")
}

const handWritten = `{apiVersion: v1, kind: PersistentVolume, metadata: {name: by-hand}, spec: {volumeMode: Block, local: {path: ` + id + `wwn-a},
  nodeAffinity: {required: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n1]}]]}}}}`

func TestFaults(t *testing.T) {
	const (
		later  = "metadata: {creationTimestamp: 2026-01-03T00:00:00Z}"
		bound  = "{spec: {claimRef: {namespace: shop, name: data}}, status: {phase: Bound}}"
		result = "LocalVolumeDiscoveryResult/discovery-result-n1"
	)
	linked, gone := link(id+"wwn-a"), absent("n1", id+"wwn-a")
	stale := warning("n1 - unable to provision volumes x: found stale symlink for " + id + "wwn-a in /mnt/local-storage/fast but policy is not PreferredLinkTarget")
	formatted := discovery("n1", disk("sda", "wwn-a", `""`, "xfs", "Available", "NotAvailable"))
	started := func(at string) patches {
		return patches{"Pod/diskmaker-n1": "status: {containerStatuses: [{name: diskmaker-manager, state: {running: {startedAt: " + at + "T00:00:00Z}}}]}"}
	}
	for name, c := range map[string]struct {
		add texts
		patches
		fault, says string
	}{
		"nothing shows the disks":         {says: "On n1, n2, no discovery result shows"},
		"discovery lacks the disk":        {add: texts{linked, discovery("n1")}, fault: "lost", says: "Remedy: if the disk is dead"},
		"and the PV is bound":             {add: texts{linked, discovery("n1")}, patches: patches{pvA: bound}, fault: "lost", says: "refuses it for now: it is Bound"},
		"and the diskmaker agrees":        {add: texts{linked, discovery("n1"), gone}, fault: "lost", says: "--gone"},
		"the node is gone":                {add: texts{discovery("n1", diskA)}, patches: patches{"Node/n1": ""}, fault: "lost", says: "its node is not in the cluster"},
		"only an event shows it":          {add: texts{gone}, fault: "lost", says: "an event of the diskmaker"},
		"an event that was combined":      {add: texts{absent("(combined from similar events): n1", id+"wwn-a")}, fault: "lost"},
		"an event of another node":        {add: texts{absent("n2", id+"wwn-a")}},
		"an event from before the PV":     {add: texts{gone}, patches: patches{pvA: later}},
		"an event of this pod":            {add: texts{gone}, patches: started("2026-01-01"), fault: "lost"},
		"an event of an earlier pod":      {add: texts{gone}, patches: started("2026-01-03")},
		"an event after discovery":        {add: texts{gone, discovery("n1", diskA)}, fault: "broken"},
		"the disk has come back":          {add: texts{gone, discovery("n1", diskA)}, patches: patches{result: "status: {discoveredTimeStamp: '2026-01-03T00:00:00Z'}"}},
		"its link has vanished":           {add: texts{link(id + "scsi-a"), discovery("n1", disk("sda", "scsi-a"))}, fault: "broken", says: "PreferredLinkTarget"},
		"only its device link shows that": {add: texts{link(id + "scsi-a")}, fault: "broken"},
		"the node was reinstalled":        {add: texts{linked, stale, discovery("n1", diskA)}, fault: "broken", says: "kubectl delete localvolumedevicelink a"},
		"and it has been mended":          {add: texts{linked, stale, discovery("n1", diskA)}, patches: patches{"LocalVolumeDeviceLink/a": later}},
		"it offers a filesystem":          {add: texts{formatted}, fault: "old-data", says: "the next claim would get its xfs"},
		"another PV has its disk":         {add: texts{handWritten, discovery("n1", diskA)}, fault: "shared", says: "it is the disk of by-hand too"},
		"a claim has the filesystem":      {add: texts{formatted}, patches: patches{pvA: bound}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, append(c.add, listsToo()), c.patches)
			for _, all := range []bool{false, true} {
				report, fault := check(t, s, status.Options{AllDisks: all}), ""
				for _, n := range report.Faulty {
					fault += n.Fault
				}
				if fault != c.fault || report.Ready != (fault == "") || !strings.Contains(report.Text(), c.says) {
					t.Fatalf("want the fault %q and %q in\n%s", c.fault, c.says, report.Text())
				}
			}
		})
	}
}

func TestAnEmptySlotIsMissingThoughTheNumbersAddUp(t *testing.T) {
	s := newSite(t, texts{lists(slot + "1"), absent("n1", slot+"1")}, nil)
	if report := check(t, s, status.Options{AllDisks: true}); report.Ready || !strings.Contains(report.Text(), "the path does not exist") {
		t.Error(report.Text())
	}
}

func TestADiskThatDiscoveryDoesNotNameIsNotReady(t *testing.T) {
	s := newSite(t, texts{listsToo(), discovery("n1", disk("sdb", "", id, "null"))}, patches{pvA: "metadata: {annotations: {storage.openshift.com/device-id: wwn-a}}"})
	if report := check(t, s, status.Options{AllDisks: true}); report.Ready || !strings.Contains(report.Text(), "cannot tell") {
		t.Error(report.Text())
	}
}

func TestItAdvisesJustTheRetirementsThatRetireTakes(t *testing.T) {
	advised := 0
	for name, objects := range map[string]texts{
		"unlisted":              {lists(id + "wwn-b")},
		"its owner was renamed": {clustertest.Volume("new", "devicePaths: [/dev/sda]")},
		"a set would take it":   {clustertest.Set("pool", ""), discovery("n1", diskA)},
		"lost, and listed":      {listsToo(), absent("n1", id+"wwn-a")},
		"lost, and not listed":  {lists(id + "wwn-b"), link(id + "wwn-a"), discovery("n1")},
	} {
		s := newSite(t, objects, nil)
		report, mode := check(t, s, status.Options{}), retire.KeepData
		if len(report.Faulty) > 0 {
			mode = retire.Gone
		}
		advises := strings.Contains(report.Text(), "retire --pv a -n "+schemas.DefaultNamespace+" --"+string(mode))
		if _, err := retire.NewPlan(t.Context(), s.Client(), retire.Request{PVs: texts{"a"}, Mode: mode}); advises != (err == nil) {
			t.Errorf("%s: retire says %v, and status\n%s", name, err, report.Text())
		} else if advises {
			advised++
		}
	}
	if advised != 3 {
		t.Errorf("%d retirements are advised, want 3", advised)
	}
}

func TestAWaitListsTheClaimsOnlyAtItsEnd(t *testing.T) {
	s := newSite(t, texts{listsToo(), absent("n1", id+"wwn-a")}, nil)
	lists := 0
	s.BeforeRequest = func(_, path string) error {
		if strings.HasSuffix(path, "/persistentvolumeclaims") {
			lists++
		}
		return nil
	}
	report, err := status.Wait(t.Context(), s.Client(), status.Options{}, time.Hour, func(text string) {
		if s.Delete("Event/e"); !strings.Contains(text, "lost: ") {
			t.Errorf("it logs\n%s", text)
		}
	})
	if err != nil || !report.Ready || lists != 1 {
		t.Errorf("got the error %v and %d lists of claims", err, lists)
	}
}
