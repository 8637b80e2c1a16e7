package survey_test

import (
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
				if f.PV == nil && f.Shared != nil {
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
