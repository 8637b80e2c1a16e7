package survey_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/survey"
)

func TestEveryDiskAndPVHasItsFate(t *testing.T) {
	const one, two = "0x5000c500b0000001", "0x5000c500b0000002"
	b, c := disk{name: "sdb", wwn: one, serial: "S1", size: 900}, disk{name: "sdc", wwn: two, serial: "S2", size: 900}
	renamed := disk{name: "sdb", serial: "S1000", size: 900, links: []string{"nvme-FAST_S1000"}}
	ofVolume := pv{name: "p", owner: "LocalVolume", id: "wwn-" + one, size: 900}
	for name, test := range map[string]struct {
		input string
		disks []disk
		pvs   []pv
		// want has the device, the PV and the outcome of each fate but the system's. "?" marks doubt, and "shared" another's storage.
		want string
		// remedy is a part of the advice for the faulty PV.
		remedy string
	}{
		"kept":             {input: volume("wwn-" + one), disks: []disk{b}, pvs: []pv{ofVolume}, want: "sdb p keep"},
		"no longer listed": {input: volume("wwn-" + two), disks: []disk{b, c}, pvs: []pv{ofVolume}, want: "sdb p strand, sdc take"},
		"a set with the volume's name and class is not its owner": {input: set("db"), disks: []disk{b}, pvs: []pv{ofVolume}, want: "sdb p strand"},
		"dead":                      {input: volume("wwn-" + one), disks: []disk{c}, pvs: []pv{ofVolume}, want: "sdc skip, p lost", remedy: "retire --pv p"},
		"dead and taken out of Git": {input: volume("wwn-" + two), disks: []disk{c}, pvs: []pv{ofVolume}, want: "sdc take, p lost", remedy: "--gone"},
		"a disk that was added after the node's files were saved": {
			input: volume("wwn-" + two), disks: []disk{c}, pvs: []pv{{name: "p", owner: "LocalVolume", id: "wwn-" + one, size: 900, late: true}}, want: "sdc take, p lost?",
		},
		"a renamed link": {
			input: set("other"), disks: []disk{renamed}, pvs: []pv{{name: "p", owner: "LocalVolumeSet", id: "nvme-FAST__S1000", size: 900}},
			want: "sdb take? shared, p broken", remedy: "ln -sfn /dev/disk/by-id/nvme-FAST_S1000 /mnt/local-storage/db/nvme-FAST__S1000",
		},
		"a renamed link that the device link knows": {
			input: set("db"), disks: []disk{renamed}, pvs: []pv{{name: "p", owner: "LocalVolumeSet", id: "nvme-FAST__S1000", size: 900, known: []string{"nvme-FAST__S1000", "nvme-FAST_S1000"}}},
			want: "sdb p broken", remedy: "PreferredLinkTarget",
		},
		"a Released PV whose link a smaller disk has taken": {
			input: volume("scsi-S1"), disks: []disk{{name: "sdb", size: 10, links: []string{"scsi-S1"}}},
			pvs:  []pv{{name: "p", owner: "LocalVolume", id: "scsi-S1", size: 900, phase: "Released"}},
			want: "sdb skip, p lost", remedy: "retire",
		},
		"a hand-written PV":                       {input: set("db"), disks: []disk{b, c}, pvs: []pv{{name: "p", id: byID + "wwn-" + one, size: 900}}, want: "sdb take shared, sdc take, p skip"},
		"a hand-written PV that cannot be placed": {input: set("db"), disks: []disk{b, c}, pvs: []pv{{name: "p", id: "/mnt/disks/first", size: 900}}, want: "sdb take shared, sdc take shared, p skip"},
		"a dead disk that the kernel still lists, with no size": {
			input: volume("wwn-" + one), disks: []disk{{name: "sdb", wwn: one}}, pvs: []pv{ofVolume}, want: "sdb p lost?", remedy: "--gone",
		},
		"offline disks": {
			input: set("db"), disks: []disk{{name: "sdb", wwn: one, size: 900, state: "offline"}, {name: "sdc", wwn: two, size: 900, state: "transport-offline"}},
			pvs: []pv{ofVolume}, want: "sdb p lost?, sdc skip?", remedy: "--gone",
		},
		"deleting the claim of a lost PV would wipe the disk that has taken its link": {
			input: volume("scsi-S1"), disks: []disk{{name: "sdb", size: 10, holds: "xfs", links: []string{"scsi-S1"}}},
			pvs:  []pv{{name: "p", owner: "LocalVolume", id: "scsi-S1", size: 900}},
			want: "sdb skip, p lost", remedy: "first keep sdb from being wiped with: kubectl patch pv p ",
		},
		"a renamed node": {
			input: set("db"), disks: []disk{renamed, c}, pvs: []pv{{name: "p", owner: "LocalVolumeSet", id: "nvme-FAST_S1000", size: 900, node: "old"}},
			want: "sdb take shared, sdc take",
		},
		"a renamed node with another's PV": {
			input: set("db"), disks: []disk{b, c}, pvs: []pv{{name: "p", id: "/mnt/disks/wwn-" + one, size: 900, node: "old"}},
			want: "sdb take shared, sdc take",
		},
		"a raw PV is no directory of the disk that is mounted above its path": {
			input: set("db"), disks: []disk{b, {name: "sdc", wwn: two, size: 50, holds: "ext4", mount: "/mnt"}}, pvs: []pv{{name: "p", id: "/mnt/disks/first", size: 900}},
			want: "sdb take shared, sdc skip, p skip",
		},
		"nor is one that is named after a disk": {
			input: set("db"), disks: []disk{b, {name: "sdc", wwn: two, size: 50, holds: "ext4", mount: "/mnt"}}, pvs: []pv{{name: "p", id: "/mnt/disks/wwn-" + one, size: 900, mode: "Filesystem"}},
			want: "sdb take shared, sdc skip, p skip",
		},
		"a directory of a data disk": {
			input: set("db"), disks: []disk{b, {name: "sdc", wwn: two, size: 900, holds: "ext4", mount: "/mnt"}}, pvs: []pv{{name: "p", id: "/mnt/first", size: 900, mode: "Filesystem"}},
			want: "sdb take, sdc p skip",
		},
		"a path under /dev is a device, whatever the mode": {
			input: set("db"), disks: []disk{b}, pvs: []pv{{name: "p", id: "/dev/disk/by-path/pci-0000:00:10.0", size: 500, mode: "Filesystem"}}, want: "sdb take shared, p skip",
		},
		"the system's disk has taken the kernel name of a hand-written PV": {
			input: set("db"), disks: []disk{b}, pvs: []pv{{name: "p", id: "/dev/sda", size: 900}}, want: "sdb take shared, p broken",
		},
		"a smaller disk has taken it": {
			input: set("db"), disks: []disk{b, {name: "sdc", wwn: two, size: 50}}, pvs: []pv{{name: "p", id: "/dev/sdc", size: 900}}, want: "sdb take shared, sdc take shared, p broken",
		},
		"two PVs on one disk": {
			input: volume("wwn-" + one), disks: []disk{b}, pvs: []pv{ofVolume, {name: "q", id: byID + "wwn-" + one, size: 900}}, want: "sdb p keep shared, q skip",
		},
		"a race": {input: volume("wwn-"+one) + set("other"), disks: []disk{b}, want: "sdb take?"},
	} {
		t.Run(name, func(t *testing.T) {
			report := surveyOf(t, test.input, test.disks, test.pvs)
			var got []string
			var remedy string
			for _, f := range report.Fates[2:] {
				row := survey.Describe(report, f)
				words := []string{strings.TrimPrefix(row.Device, "/dev/"), "", string(f.Outcome), ""}
				if f.PV != nil {
					words[1] = f.PV.Name
				}
				if !f.Certain {
					words[2] += "?"
				}
				if f.Shared != nil {
					words[3] = "shared"
				}
				if f.Faulty() {
					remedy = f.Remedy()
				}
				if f.Blank() && (f.PV != nil || f.Shared != nil) {
					t.Errorf("%s is called blank", row.Name())
				}
				got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
			}
			if got := strings.Join(got, ", "); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			if !strings.Contains(remedy, test.remedy) {
				t.Errorf("the remedy is %q, which lacks %q", remedy, test.remedy)
			}
		})
	}
}

const node = "{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}}\n"

func TestWhatDiscoveryShowsOfAPVIsNotFree(t *testing.T) {
	const disk = "wwn-0x5000c500b0000001"
	for name, test := range map[string]struct {
		pv                 pv
		device, kind, link string
	}{
		"a partition that its pod has made":             {pv{name: "p", owner: "LocalVolume", id: disk, size: 900}, "sdb1", "part", disk + "-part1"},
		"a disk that another's PV names by other means": {pv{name: "p", id: byID + "google-data", size: 900}, "sdb", "disk", disk},
	} {
		discovery := fmt.Sprintf(`---
{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeDiscoveryResult, metadata: {name: n1}, spec: {nodeName: n1}, status: {discoveredDevices:
  [{path: /dev/%s, type: %s, deviceID: %s, serial: S1000, size: %d, fstype: "", status: {state: Available}}]}}
`, test.device, test.kind, byID+test.link, 900<<30)
		saved := strings.Replace(test.pv.String(), "annotations: {", "annotations: {storage.openshift.com/device-name: sdb, ", 1)
		report := surveyFiles(t, set("other"), map[string]string{"cluster.yaml": node + saved + discovery})
		if f := report.Fates[0]; f.Disk.Name != test.device || f.Unclaimed() {
			t.Errorf("%s: %s is called nobody's", name, f.Disk)
		}
	}
}

func TestAMultipathDeviceIsLostWithItsLastPath(t *testing.T) {
	const path = `{"name": %q, "type": "disk", "size": 966367641600, "state": %q, "wwn": "0x5000c500b0000001", "fstype": "mpath_member",
		"children": [{"name": "mpatha", "kname": "dm-0", "type": "mpath", "size": 966367641600, "state": "running", "fstype": null}]}`
	held := pv{name: "p", owner: "LocalVolume", id: "wwn-0x5000c500b0000001", size: 900}
	for second, want := range map[string]survey.Outcome{"running": survey.Keep, "offline": survey.Lost} {
		report := surveyFiles(t, volume(held.id), map[string]string{
			"cluster.yaml": node + held.String(), "n1.json": fmt.Sprintf(`{"blockdevices": [`+path+","+path+"]}", "sdb", "offline", "sdc", second),
		})
		if f := report.Fates[slices.IndexFunc(report.Fates, func(f *survey.Fate) bool { return f.PV != nil })]; f.Outcome != want {
			t.Errorf("with the second path %s the outcome is %s, want %s", second, f.Outcome, want)
		}
	}
}
