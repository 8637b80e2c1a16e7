package dump_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/dump"
	"github.com/lvrender/lvrender/schemas"
)

func objects() []string {
	return []string{
		clustertest.Site("n1", "n2"), clustertest.PV("a", "n1", "sdb"), clustertest.PV("b", "n2", "sda"),
		"{apiVersion: v1, kind: PersistentVolume, metadata: {name: nfs}, spec: {nfs: {server: filer, path: /}}}",
		clustertest.Namespaced(schemas.StorageV1, "LocalVolumeDeviceLink", "a", "status: {validLinkTargets: [/dev/disk/by-id/wwn-a, /dev/disk/by-id/scsi-a]}"),
		clustertest.Discovery("n1", clustertest.Device("sdb", "wwn-a"), clustertest.Device("nvme0n1", "nvme-x")), clustertest.Discovery("n2"),
	}
}

func dumped(t *testing.T, s *clustertest.Server) string {
	t.Helper()
	text, warnings, err := dump.Hardware(t.Context(), s.Client(), true)
	if err != nil || len(warnings)+len(s.Writes) > 0 {
		t.Fatalf("got the error %v, the warnings %v and the writes %v", err, warnings, s.Writes)
	}
	return text
}

func TestAnUnchangedClusterGivesTheSameBytes(t *testing.T) {
	reversed := objects()
	slices.Reverse(reversed)
	before, after := clustertest.New(t, objects()...), clustertest.New(t, reversed...)
	before.Patch("Node/n1", "spec: {taints: [{key: a, effect: NoExecute, timeAdded: 2026-01-01T00:00:00Z}, {key: b, effect: NoSchedule}]}")
	after.Patch("Node/n1", `{spec: {taints: [{key: b, effect: NoSchedule}, {key: a, effect: NoExecute, timeAdded: 2026-02-02T00:00:00Z}]},
	  metadata: {annotations: {config: rendered-2}}, status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: 2026-02-02T00:00:00Z}]}}`)
	before.Patch("PersistentVolume/a", "{spec: {claimRef: {namespace: shop, name: data, resourceVersion: '1'}}, status: {phase: Bound}}")
	after.Patch("PersistentVolume/a", `{metadata: {annotations: {backup: today}}, spec: {claimRef: {namespace: shop, name: data, resourceVersion: '2'}},
	  status: {phase: Bound, lastPhaseTransitionTime: 2026-02-02T00:00:00Z}}`)
	after.Patch("LocalVolumeDeviceLink/a", "status: {validLinkTargets: [/dev/disk/by-id/scsi-a, /dev/disk/by-id/wwn-a]}")
	after.Patch("LocalVolumeDiscoveryResult/discovery-result-n1", "status: {discoveredTimeStamp: '2026-02-02T00:00:00Z'}")
	if a, b := dumped(t, before), dumped(t, after); a != b {
		t.Errorf("first:\n%s\nthen:\n%s", a, b)
	}
}

func TestLvrenderReadsIt(t *testing.T) {
	s := clustertest.New(t, objects()...)
	s.Patch("Node/n1", "spec: {taints: [{key: storage, effect: NoSchedule}]}")
	s.Patch("PersistentVolume/a", "{spec: {claimRef: {namespace: shop, name: data}}, status: {phase: Bound}}")
	text, file := dumped(t, s), filepath.Join(t.TempDir(), "cluster.yaml")
	if strings.Contains(text, "nfs") {
		t.Errorf("it has a PV that no diskmaker made:\n%s", text)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := hardware.Read([]string{file})
	if err != nil || len(read.Nodes) != 2 {
		t.Fatalf("got %v and the error %v from\n%s", read, err, text)
	}
	n := read.Nodes[0]
	if len(n.Object.Spec.Taints) != 1 || len(n.Object.Labels) != 1 || !n.Ordered || len(n.Disks) != 2 || n.Disks[0].Name != "sdb" || len(n.PVs) != 1 {
		t.Fatalf("n1 is %+v, from\n%s", n, text)
	}
	if pv := n.PVs[0]; pv.Claim() != "shop/data" || pv.KernelName() != "sdb" || pv.OwnerID().Name != "db" || len(pv.Link.IDs) != 2 || pv.Symlink() != "wwn-a" || pv.Disk().Size == 0 {
		t.Errorf("the PV is %+v", pv)
	}

	if err := os.WriteFile(file, []byte(text[:strings.LastIndex(text, "- apiVersion")]), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := hardware.Read([]string{file}); err == nil {
		t.Error("a file without its last object is taken for whole")
	}
}

func TestItKeepsOthersStorageAndNoSecret(t *testing.T) {
	const onN1 = "nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}"
	s := clustertest.New(t, objects()...)
	for name, spec := range map[string]string{
		"local": "local: {path: /dev/nvme0n1}, " + onN1, "device": "hostPath: {path: /dev/sdz}", "directory": "hostPath: {path: /srv}",
		"csi":   "csi: {driver: d, volumeHandle: handle, nodeStageSecretRef: {name: hidden}, volumeAttributes: {password: hidden, iqn: target}}",
		"iscsi": "iscsi: {iqn: other, lun: 1, secretRef: {name: hidden}}",
	} {
		s.Add("{apiVersion: v1, kind: PersistentVolume, metadata: {name: " + name + ", annotations: {note: hidden}}, spec: {" + spec + "}}")
	}
	s.Add(clustertest.Namespaced(schemas.StorageV1, "LocalVolumeDeviceLink", "orphan", "spec: {nodeName: n1}"))
	text, file := dumped(t, s), filepath.Join(t.TempDir(), "cluster.yaml")
	for phrase, want := range map[string]bool{"/dev/sdz": true, "volumeHandle: handle": true, "iqn: target": true, "iqn: other": true, "hidden": false, "/srv": false} {
		if strings.Contains(text, phrase) != want {
			t.Errorf("that it has %q must be %t:\n%s", phrase, want, text)
		}
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if read, err := hardware.Read([]string{file}); err != nil || len(read.Nodes[0].OtherPVs) == 0 || len(read.Nodes[0].Orphans) != 1 {
		t.Errorf("n1 lacks another's PV or the device link, or there is the error %v:\n%s", err, text)
	}
}

func TestItSaysWhatItCannotTell(t *testing.T) {
	if _, warnings, err := dump.Hardware(t.Context(), clustertest.New(t, clustertest.Site("n1")).Client(), true); err != nil || len(warnings) != 1 {
		t.Errorf("with no discovery result: the warnings %v and the error %v", warnings, err)
	}
	s := clustertest.New(t, objects()...)
	s.Forbid("GET", "/localvolumediscoveryresults")
	if text, _, err := dump.Hardware(t.Context(), s.Client(), true); err == nil {
		t.Errorf("without the right to list the results it printed\n%s", text)
	}
}

func TestItTellsOfAMissingSymlink(t *testing.T) {
	event := clustertest.Namespaced("v1", "Event", "e", `type: Warning, involvedObject: {kind: LocalVolume, name: db}, lastTimestamp: "2026-01-02T00:00:00Z",
	  message: "n1 - unable to provision volumes x: found stale symlink for /dev/disk/by-id/wwn-a in /mnt/local-storage/fast but policy is not PreferredLinkTarget"`)
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(file, []byte(dumped(t, clustertest.New(t, append(objects(), event)...))), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := hardware.Read([]string{file})
	if err != nil {
		t.Fatal(err)
	}
	if a, b := read.Nodes[0].PVs[0], read.Nodes[1].PVs[0]; !a.Unlinked || b.Unlinked {
		t.Errorf("a is unlinked: %t, and b: %t; want only a", a.Unlinked, b.Unlinked)
	}
}
