package device_test

import (
	"testing"

	"github.com/lvrender/lvrender/schemas/device"
)

func TestTheWWNInALink(t *testing.T) {
	const id, hex = "/dev/disk/by-id/", "5000c500a1b2c3d4"
	for link, want := range map[string][2]string{
		id + "wwn-0x" + hex:                {"0x" + hex},
		"wwn-0x" + hex + "-part12":         {"0x" + hex, "12"},
		id + "scsi-3" + hex:                {"0x" + hex},
		id + "scsi-2" + hex:                {"eui." + hex},
		id + "nvme-eui." + hex:             {"eui." + hex},
		id + "wwn-eui." + hex:              {"eui." + hex},
		id + "dm-uuid-mpath-3" + hex:       {"0x" + hex},
		id + "dm-uuid-part2-mpath-3" + hex: {"0x" + hex, "2"},
		id + "dm-name-3" + hex:             {"0x" + hex},
		"/dev/mapper/3" + hex + "p1":       {"0x" + hex, "1"},
		"/dev/mapper/p1":                   {},
		"/dev/mapper/mpatha":               {},
		id + "scsi-SATA_M1_ZC01-part1":     {},
	} {
		if wwn, partition := device.WWNOf(link); [2]string{wwn, partition} != want {
			t.Errorf("%s gives %q and %q, want %q", link, wwn, partition, want)
		}
	}
}

func TestTwins(t *testing.T) {
	const wwn = "0x5000c500a1b2c3d4"
	disk := &device.Disk{Name: "sdb", Type: "disk", WWN: device.Told(wwn), Serial: device.Told("A 1"), Size: 100}
	for name, c := range map[string]struct {
		other device.Disk
		want  bool
	}{
		"known by a link":        {device.Disk{Links: []string{"/dev/disk/by-id/scsi-3" + wwn[2:]}}, true},
		"serial in another form": {device.Disk{WWN: disk.WWN, Serial: device.Told("a_1")}, true},
		"WWN as serial":          {device.Disk{WWN: disk.WWN, Serial: device.Told("3" + wwn[2:])}, true},
		"another serial":         {device.Disk{WWN: disk.WWN, Serial: device.Told("A2")}, false},
		"another size":           {device.Disk{WWN: disk.WWN, Size: 200}, true},
		"its partition":          {device.Disk{Name: "sdb1", WWN: disk.WWN}, false},
		"no WWN":                 {device.Disk{Serial: disk.Serial}, false},
	} {
		if device.Twins(disk, &c.other) != c.want {
			t.Errorf("%s: want %t", name, c.want)
		}
	}
}

func TestAWWNWithoutItsExtensionRulesNoLongerOneOut(t *testing.T) {
	const short = "0x6d09466000aa0001"
	host := &device.Host{Complete: true, Disks: []*device.Disk{{Name: "sda", Type: "disk", WWN: device.Told(short), Busy: device.No}}}
	for wwn, want := range map[string]device.Truth{short: device.Yes, short + "2b00000000000001": device.Unknown, "0x6d09466000aa00022b00000000000001": device.No} {
		if _, exists := host.Resolve("/dev/disk/by-id/wwn-" + wwn); exists.Truth != want {
			t.Errorf("%s: got %+v, want %d", wwn, exists, want)
		}
	}
}

func TestOnlyAPathToTheSameDiskIsNoRivalForItsLink(t *testing.T) {
	const wwn = "0x5000c500a1b2c3d4"
	for name, c := range map[string]struct {
		size               int64
		serial, filesystem string
		rival              bool
	}{
		"a second path": {100, "A1", "xfs", false}, "a path that is not yet probed": {100, "A1", "", false},
		"another size": {200, "", "xfs", true}, "another serial": {100, "B2", "xfs", true}, "another filesystem": {100, "", "ext4", true},
	} {
		disk := &device.Disk{Name: "sda", Type: "disk", WWN: device.Told(wwn), Size: 100, Serial: device.Told("A1"), Filesystem: device.Told("xfs")}
		other := &device.Disk{Name: "sdb", Type: "disk", WWN: disk.WWN, Size: c.size, Serial: device.Told(c.serial), Filesystem: device.Told(c.filesystem)}
		host := device.Host{Disks: []*device.Disk{disk, other}}
		if got := host.Rival(disk, "/dev/disk/by-id/wwn-"+wwn) == other; got != c.rival {
			t.Errorf("%s is a rival: %t", name, got)
		}
	}
}

func TestTheNamesOfSlots(t *testing.T) {
	// On IBM Z a disk's id begins as its slot does.
	for name, want := range map[string]bool{"pci-0000:00:17.0-ata-1": true, "ccw-0.0.0150": true, "vmbus-a-lun-0": true, "ccw-0X0150": false, "scsi-3500": false} {
		if device.IsSlot(name) != want {
			t.Errorf("%s is a slot: %t", name, !want)
		}
	}
}
