package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
)

// hostLog is a node's answer in one boot. Only the WWNs tell nodes apart, and only what is no hardware tells boots apart.
func hostLog(node string, boot int) string {
	return strings.NewReplacer("N", node[1:], "B", fmt.Sprint(boot), "ID", strings.Repeat(fmt.Sprint(boot), 64)).Replace(`{"blockdevices": [
{"name": "sda", "maj:min": "8:0", "type": "disk", "size": 9007199254740993, "wwn": "0x5000c500a00000N0", "fstype": null, "model": "a\x20b", "children": [
 {"name": "sda1", "maj:min": "8:1", "type": "part", "size": 1000, "fstype": "xfs", "fsused": B, "mountpoint": "/run/ID/rootfs/host",
  "mountpoints": ["/run/ID/rootfs/host", "/", "/var/lib/kubelet/pods/0000000B-0000-0000-0000-000000000000/volume-subpaths/a"]}]},
{"name": "sdb", "maj:min": "8:16", "type": "disk", "size": 2000, "wwn": "0x5000c500a00000N1", "fstype": null, "disk-seq": B, "mountpoints": [null]}]}
@links
/dev/disk/by-id:
total 0
drwxr-xr-x. 2 root root 9 Jan  B 10:00 folder
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 wwn-0x5000c500a00000N0 -> ../../sda
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 wwn-0x5000c500a00000N1 -> ../../sdb
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 wwn-0x5000c500a00000N0-part1 -> ../../sda1

/dev/disk/by-path:
total 0
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 pci-0000:00:17.0-ata-1 -> ../../sda
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 pci-0000:00:17.0-ata-1-part1 -> ../../sda1
lrwxrwxrwx. 1 root root 9 Jan  B 10:00 pci-0000:00:17.0-ata-2 -> ../../sdb
@end
`)
}

type collection struct {
	*clustertest.Server
	dir string
}

func newCollection(t *testing.T) collection {
	c := collection{clustertest.New(t, clustertest.Site("n1", "n2")), t.TempDir()}
	c.boot(1)
	return c
}

func (c collection) boot(boot int) {
	c.Host = func(pod *corev1.Pod) (string, corev1.PodPhase) {
		return hostLog(pod.Spec.NodeName, boot), corev1.PodSucceeded
	}
}

// run returns the directory's files afterwards.
func (c collection) run(ctx context.Context, t *testing.T, args string, says ...string) map[string]string {
	t.Helper()
	cmd := newHardwareCommand(c.Client())
	var out bytes.Buffer
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	cmd.SetArgs(append(strings.Fields(args), "--dir", c.dir))
	cmd.SilenceUsage = true
	err := cmd.ExecuteContext(ctx)
	for _, phrase := range says {
		if !strings.Contains(out.String(), phrase) {
			t.Errorf("want %q in\n%s(%v)", phrase, &out, err)
		}
	}
	if pods := len(c.All("Pod")); pods != 2 {
		t.Errorf("%d pods are left beside the diskmakers", pods-2)
	}
	files := map[string]string{}
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(c.dir, entry.Name()))
		files[entry.Name()] = string(text)
	}
	return files
}

func (c collection) write(t *testing.T, name, text string) {
	if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCollectedHardwareIsReadableAndSteady(t *testing.T) {
	c := newCollection(t)
	first := c.run(t.Context(), t, "--yes", "2 of 2 nodes", "[2/2]", "example.com/diskmaker:4.22")
	found, err := hardware.Read([]string{c.dir})
	if err != nil || len(found.Notes) > 0 || len(found.Nodes) != 2 {
		t.Fatalf("read %+v, %v", found, err)
	}
	if _, exists := found.Nodes[0].Resolve("/dev/disk/by-id/wwn-0x5000c500a0000011"); !exists.Sure() || !strings.Contains(first["n1.json"], "9007199254740993") {
		t.Errorf("a link or a size is lost in %v", first)
	}
	c.boot(2)
	if second := c.run(t.Context(), t, "--yes", "2 of 2 nodes"); !maps.Equal(first, second) {
		t.Errorf("a reboot changed\n%v\nto\n%v", first, second)
	}
}

func TestANodesFilesVouchOnlyForThePVsThatAreOlder(t *testing.T) {
	c := newCollection(t)
	add := func(name string) {
		c.Add(strings.Replace(clustertest.PV(name, "n1", "sdc"), "device-name: sdc", "device-id: wwn-"+name, 1))
	}
	add("early")
	c.run(t.Context(), t, "--yes", "2 of 2")
	add("late")
	c.run(t.Context(), t, "--yes --node n2", "1 of 1")
	if text, err := os.ReadFile(filepath.Join(c.dir, "n2.json")); err != nil || !strings.Contains(string(text), `"savedAfter": [],`) {
		t.Errorf("a node with no PV must say so (%v):\n%s", err, text)
	}
	found, err := hardware.Read([]string{c.dir})
	if err != nil {
		t.Fatal(err)
	}
	certain := map[string]bool{}
	for _, f := range new(survey.Setup).Survey(found).Reports[0].Fates {
		if f.Outcome == survey.Lost {
			certain[f.Name] = f.Certain
		}
	}
	if want := map[string]bool{"early": true, "late": false}; !maps.Equal(certain, want) {
		t.Errorf("the lost PVs, and whether that is certain, are %v, want %v", certain, want)
	}
}

func TestASilentNodeKeepsItsFiles(t *testing.T) {
	for says, phase := range map[string]corev1.PodPhase{"cut off": corev1.PodSucceeded, "pod failed": corev1.PodFailed, "did not finish": corev1.PodPending} {
		c := newCollection(t)
		before := c.run(t.Context(), t, "--yes", "2 of 2")
		c.Host = func(*corev1.Pod) (string, corev1.PodPhase) {
			return strings.TrimSuffix(hostLog("n3", 1), "@end\n"), phase
		}
		if !maps.Equal(before, c.run(t.Context(), t, "--yes --node n2 --timeout 1s", "n2 did not answer", says, errNotReady.Error())) {
			t.Errorf("%s: the files changed", says)
		}
	}
}

func TestAnInterruptedCollectionRemovesItsPods(t *testing.T) {
	c := newCollection(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	c.Host = func(*corev1.Pod) (string, corev1.PodPhase) { interrupt(); return "", corev1.PodRunning }
	c.run(ctx, t, "--yes", "interrupted; run the command again")
}

func TestOnlyCollectedFilesOfADepartedNodeAreRemoved(t *testing.T) {
	c := newCollection(t)
	c.write(t, "n9.json", `{"blockdevices": []}`)
	c.run(t.Context(), t, "--yes", "2 of 2")
	c.Purge("Node/n2")
	files := slices.Sorted(maps.Keys(c.run(t.Context(), t, "--yes", "has left the cluster")))
	if want := []string{"cluster.yaml", "n1.json", "n1.txt", "n9.json"}; !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
	c.Purge("Node/n1")
	c.Add(clustertest.Node("n3"))
	c.run(t.Context(), t, "--yes", "refused", "another cluster's")
}

func TestACollectionThatIsPlannedOrRefusedWritesNothing(t *testing.T) {
	for _, test := range []struct{ args, file, text, says string }{
		{"", "notes.md", "mine", "Nothing was changed"},
		{"--yes --node n7", "notes.md", "mine", `"n7" is no Linux node`},
		{"--yes -l rack=7", "notes.md", "mine", "no Linux node is chosen"},
		{"--yes", "n1.txt", "mine", "give it another name"},
		{"--yes", "cluster.yaml", "kind: Node\n---\nkind: BareMetalHost\n", "give it another name"},
	} {
		c := newCollection(t)
		c.write(t, test.file, test.text)
		if files := c.run(t.Context(), t, test.args, test.says); len(c.Writes) > 0 || !maps.Equal(files, map[string]string{test.file: test.text}) {
			t.Errorf("%v: wrote %v and %v", test, c.Writes, files)
		}
	}
}
