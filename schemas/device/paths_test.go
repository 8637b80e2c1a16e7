package device

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Trying a path that Near leaves out must find nothing, or the survey would miss a disk.
func TestNearLeavesOutOnlyWhatLeadsNowhere(t *testing.T) {
	names := []string{
		"wwn-0x5000c50000000001", "wwn-0x5000c50000000001-part1", "wwn-0x5000c500000000010000000000000002", "wwn-0x5000c50000000002",
		"scsi-35000c50000000001", "nvme-eui.0001", "ata-DATA_S1234", "dm-name-data",
	}
	paths := []string{"/dev/sdb", mapper + "data", byPath + "pci-1"}
	for _, name := range names {
		paths = append(paths, byID+name)
	}
	disk := rapid.Custom(func(t *rapid.T) *Disk {
		d := &Disk{
			Name: "sdb1", Type: rapid.SampledFrom([]string{"", "disk", "part", "mpath"}).Draw(t, "type"), AllIDs: rapid.Bool().Draw(t, "all"),
			Links: rapid.SliceOfN(rapid.SampledFrom(paths), 0, 2).Draw(t, "links"), PVSymlink: rapid.SampledFrom(append([]string{"", "", ""}, names...)).Draw(t, "symlink"),
		}
		d.WWN.Value, d.Serial.Value = rapid.SampledFrom([]string{"", "0x5000c50000000001", "eui.0001"}).Draw(t, "wwn"), "S1234"
		d.WWN.Known = d.WWN.Value != "" || rapid.Bool().Draw(t, "known")
		return d
	})
	rapid.Check(t, func(t *rapid.T) {
		host := &Host{Disks: rapid.SliceOfN(disk, 0, 2).Draw(t, "disks"), Complete: rapid.Bool().Draw(t, "complete")}
		further, listed := &Host{Disks: rapid.SliceOfN(disk, 0, 1).Draw(t, "further")}, rapid.Bool().Draw(t, "listed")
		if listed {
			host.Listed = []string{"/dev/disk/by-id"}
		}
		near := NewPaths(paths).Near(host, further.Disks)
		for at, path := range paths {
			matches, exists := host.Resolve(path)
			more, _ := further.Resolve(path)
			more = slices.DeleteFunc(slices.Clone(more), func(m Match) bool { return listed && !m.Sure() })
			if !slices.Contains(near, at) && (len(matches)+len(more) > 0 || exists.Truth != host.HasOtherID()) {
				t.Fatalf("%s is left out, but leads to %v and %v, and exists is %v", path, matches, more, exists)
			}
		}
	})
}

func TestNearLeavesOutOtherHostsDisks(t *testing.T) {
	host := &Host{Disks: []*Disk{{Name: "sdb", Type: "disk", Links: []string{byID + "wwn-0x02"}}}}
	near := NewPaths([]string{byID + "wwn-0x01", byID + "wwn-0x02", byID + "wwn-0x03", "/dev/sdc"}).Near(host, nil)
	if want := []int{1, 3}; !slices.Equal(near, want) {
		t.Errorf("got %v, want %v", near, want)
	}
}
