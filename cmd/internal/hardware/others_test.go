package hardware

import (
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/schemas/device"
)

func (f files) read(t *testing.T) *Hardware {
	t.Helper()
	h, err := Read([]string{f.save(t)})
	must(t, err)
	return h
}

func otherPV(spec string) string {
	return "- {apiVersion: v1, kind: PersistentVolume, metadata: {name: theirs}, spec: {" + spec + "}}\n"
}

func TestAttachedVolumesAreKnown(t *testing.T) {
	const pv, claim = "the volume of the PV theirs", "a volume that a storage driver has attached for a claim"
	csi := func(handle string) string { return "csi: {driver: d, volumeHandle: '" + handle + "'}" }
	for _, c := range []struct{ columns, link, spec, want string }{
		{`"name": "rbd0"`, "", "", "a mapped Ceph volume"},
		{`"name": "drbd1000"`, "", "", "a DRBD volume"},
		{`"name": "nbd0", "size": 4096`, "", "", "a connected network block device"},
		{`"name": "nbd0", "size": 0`, "", "", ""},
		{`"name": "sdb", "mountpoint": "/var/lib/kubelet/plugins/kubernetes.io/csi/d/1/globalmount"`, "", "", claim},
		{`"name": "sdb", "mountpoint": "/var/lib/kubelet/pods/1/volumes/kubernetes.io~local-volume/a"`, "", "", ""},
		{`"name": "sdb"`, "ip-10.1.1.1:3260-iscsi-iqn.2019-10.io.longhorn:data-lun-1", "", claim},
		{`"name": "nvme1n1", "serial": "vol0123456789abcdef0"`, "", csi("vol-0123456789abcdef0"), pv},
		{`"name": "nvme1n1", "serial": "vol0123456789abcdef1"`, "", csi("vol-0123456789abcdef0"), ""},
		{`"name": "vdb", "serial": "7c1f22aa-90be-4d11-8"`, "", csi("7c1f22aa-90be-4d11-8a55-0c6f3e1d2b44"), pv},
		{`"name": "sdb"`, "google-shop-data-01", csi("projects/p/zones/z/disks/shop-data-01"), pv},
		{`"name": "sdb"`, "pci-0000:00:10.0-scsi-0:0:1:0", csi("10"), ""},
		{`"name": "sdb", "wwn": "0x600a098038303053453f463045727a41"`, "", "fc: {wwids: [3600a098038303053453f463045727a41]}", pv},
		{`"name": "sdb"`, "pci-0000:3b:00.0-fc-0x500a0981891b8dc5-lun-2", "fc: {targetWWNs: [500a0981891b8dc5], lun: 2}", pv},
		{`"name": "sdb"`, "pci-0000:3b:00.0-fc-0x500a0981891b8dc5-lun-3", "fc: {targetWWNs: [500a0981891b8dc5], lun: 2}", ""},
		{`"name": "sdb"`, "ip-10.1.1.1:3260-iscsi-iqn.2001-04.com.example:a-lun-1", "iscsi: {iqn: 'iqn.2001-04.com.example:a', lun: 1}", pv},
		{`"name": "sdb"`, "ip-10.1.1.1:3260-iscsi-iqn.2001-04.com.example:a-lun-10", "iscsi: {iqn: 'iqn.2001-04.com.example:a', lun: 1}", ""},
	} {
		f := files{"a.json": `{"blockdevices": [{` + c.columns + `}]}`, "c.yaml": list(nodeItem("a"), otherPV(c.spec))}
		if c.link != "" {
			f["a.txt"] = "lrwxrwxrwx 1 root root 9 Jan 5 10:00 " + c.link + " -> ../../sdb\n"
		}
		if got := f.read(t).Nodes[0].Disks[0].Attached; got != c.want {
			t.Errorf("%s %s %s: got %q, want %q", c.columns, c.link, c.spec, got, c.want)
		}
	}
}

func TestOthersPVsAreOnTheNodesThatTheyMayBeOn(t *testing.T) {
	disk := drive{name: "sda", id: 1}
	on := func(term string) string {
		return "local: {path: /mnt/one}, nodeAffinity: {required: {nodeSelectorTerms: [{" + term + "}]}}"
	}
	for spec, want := range map[string]string{
		on("matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]"):    "b",
		on("matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a, b]}]"): "a b",
		on("matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [gone]}]"): "gone",
		on("matchFields: [{key: metadata.name, operator: In, values: [a]}]"):                  "a",
		on("matchExpressions: [{key: example.com/node, operator: In, values: [two]}]"):        "b",
		on("matchExpressions: [{key: example.com/node, operator: In, values: [three]}]"):      "gap",
		"hostPath: {path: " + disk.link() + "}":                                               "a",
		"hostPath: {path: /srv/data}":                                                         "",
	} {
		b := strings.Replace(nodeItem("b"), "labels:\n", "labels:\n      example.com/node: two\n", 1)
		h := files{"a.json": lsblkOf([]drive{disk}), "b.json": lsblkOf([]drive{{name: "sda", id: 2}}), "c.yaml": list(nodeItem("a"), b, otherPV(spec))}.read(t)
		got := slices.Repeat([]string{"gap"}, len(h.Gaps))
		for _, n := range h.Nodes {
			got = append(got, slices.Repeat([]string{n.Name}, len(n.OtherPVs))...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
}

func TestADeviceLinkWithNoPVIsAnOrphan(t *testing.T) {
	link := "- {apiVersion: local.storage.openshift.io/v1, kind: LocalVolumeDeviceLink, metadata: {name: local-pv-1}, spec: {nodeName: a}}\n"
	for items, want := range map[string]int{link: 1, link + nodeItem("a"): 1, link + pvItem("a", drive{name: "sda", id: 1}): 0} {
		if h := (files{"a.json": lsblkOf(nil), "c.yaml": list(items)}).read(t); len(h.Nodes[0].Orphans) != want {
			t.Errorf("%s gives:\n%s", items, describe(h, nil))
		}
	}
}

func TestFilesOfAnotherNodeAreAMismatch(t *testing.T) {
	lun := drive{name: "sdc", id: 9}
	a, b := []drive{{name: "sda", id: 1}, {name: "sdb", id: 2}, lun}, []drive{{name: "sda", id: 3}, {name: "sdb", id: 4}, lun}
	right := files{"a.json": lsblkOf(a), "a.txt": listingOf(a), "b.json": lsblkOf(b), "b.txt": listingOf(b), "c.yaml": list(discoveryItem("a", a), hostItem("b", b))}
	rooted := strings.Replace(lsblkOf(a), `"wwn": ""`, `"wwn": "0x5000c500000000ff"`, 1)
	for name, c := range map[string]struct {
		files
		want string
	}{
		"right":              {right, ""},
		"a replaced disk":    {right.with("a.txt", listingOf([]drive{a[0], {name: "sdb", id: 7}, lun})), ""},
		"swapped listings":   {right.with("a.txt", listingOf(b)).with("b.txt", listingOf(a)), "a b"},
		"swapped nodes":      {files{"a.json": lsblkOf(b), "b.json": lsblkOf(a), "c.yaml": right["c.yaml"]}, "a b"},
		"a stranger's links": {files{"a.json": lsblkOf(a), "a.txt": listingOf(b[:2])}, "a"},
		"one node twice":     {files{"a.json": rooted, "b.json": rooted}, "a b"},
	} {
		var got []string
		for _, mismatch := range c.read(t).Mismatches {
			got = append(got, mismatch.Nodes...)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyWhatIsLeftOutIsAGap(t *testing.T) {
	f := files{"a.json": lsblkOf(nil), "c.yaml": list(nodeItem("a"), "- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n")}
	if h := f.read(t); len(h.Notes) != 1 || len(h.Gaps) != 0 {
		t.Error(h.Notes, h.Gaps)
	}
	if h := f.with("pvs.out", "").read(t); len(h.Notes) != 2 || len(h.Gaps) != 1 || !strings.Contains(h.Gaps[0], "pvs.out") {
		t.Error(h.Notes, h.Gaps)
	}
}

func TestASizeOfZeroIsKnown(t *testing.T) {
	zero := func(text string) string { return strings.Replace(text, "107374182400", "0", 1) }
	disks := []drive{{name: "nbd0", id: 1}}
	agent := "- {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {disks: [{name: nbd0, sizeBytes: 0}]}}}\n"
	for _, f := range []files{
		{"a.json": zero(lsblkOf(disks))}, {"a.json": `{"blockdevices": [{"name": "nbd0", "size": "0B"}]}`},
		{"c.yaml": list(zero(discoveryItem("a", disks)))}, {"c.yaml": list(zero(hostItem("a", disks)))}, {"c.yaml": list(agent)},
		{"a.json": lsblkOf(disks, "size"), "c.yaml": list(zero(discoveryItem("a", disks)))},
	} {
		if !f.read(t).Nodes[0].Disks[0].Empty {
			t.Error(f)
		}
	}
	if (files{"a.json": lsblkOf(disks, "size")}).read(t).Nodes[0].Disks[0].HasSize() {
		t.Error("a missing column gives a size")
	}
}

func TestAnAgentsSpellingYieldsToTheNodes(t *testing.T) {
	f := files{"c.yaml": list("- {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {disks: [{name: sda, model: M_1}]}}}\n")}
	if got := f.read(t).Nodes[0].Disks[0].Model; got != (device.Text{Value: "M_1"}) {
		t.Error(got)
	}
	if got := f.with("a.json", lsblkOf([]drive{{name: "sda", id: 1}})).read(t).Nodes[0].Disks[0].Model; got != device.Told("M1") {
		t.Error(got)
	}
}
