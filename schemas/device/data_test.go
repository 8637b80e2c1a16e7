package device

import (
	"strings"
	"testing"
)

func TestAPartitionCanHoldDataWithoutASignature(t *testing.T) {
	on := func(signature string) *Disk { return &Disk{Name: "sdb", Type: "disk", Filesystem: Told(signature)} }
	for _, c := range []struct {
		disk Disk
		want string
	}{
		{Disk{Parent: on("ceph_bluestore")}, "a part of the ceph_bluestore on sdb"},
		{Disk{PartLabel: Told("GPFS:")}, `its label is "GPFS:"`},
		{Disk{PartType: "37affc90-ef7d-4e96-91c3-2d7ae055b174"}, "its partition type is 37affc90"},
		{Disk{Parent: on(""), PartLabel: Told("db-1"), PartType: "0FC63DAF-8483-4772-8E79-3D69D8477DE4"}, ""},
		{Disk{Parent: on("mpath_member"), PartType: "0x83"}, ""},
	} {
		c.disk.Type = "part"
		if got := c.disk.Data(); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAnAgentsUnderscoresAreProbablySpaces(t *testing.T) {
	for filter, want := range map[string]Truth{"h730p": Yes, "PERC H730P": Likely, "PERC_H730P": Unlikely, "H740P": No} {
		if got := among(Text{Value: "PERC_H730P_Mini"}, []string{filter}, "model"); got.Truth != want {
			t.Errorf("%s: got %v, want %v", filter, got, want)
		}
	}
	if got := among(Told("Micron_5300"), []string{"Micron_5300"}, "model"); !got.Sure() {
		t.Errorf("lsblk's own spelling gives %v", got)
	}
}

func TestAMappedDeviceWithoutAKernelNameIsNamed(t *testing.T) {
	if got := (&Disk{Links: []string{"/dev/mapper/mpatha"}}).Path(); got != "/dev/mapper/mpatha" {
		t.Error(got)
	}
}
