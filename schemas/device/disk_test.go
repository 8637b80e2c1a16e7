package device_test

import (
	"strings"
	"testing"

	"github.com/lvrender/lvrender/schemas/device"
)

func TestWhatAVolumeAndASetRefuse(t *testing.T) {
	const yes, no, unknown = device.Yes, device.No, device.Unknown
	for name, c := range map[string]struct {
		change      func(*device.Disk)
		volume, set device.Truth
	}{
		"blank":                  {func(*device.Disk) {}, yes, yes},
		"empty partition table":  {func(d *device.Disk) { d.PartitionTable = device.Told("gpt") }, yes, yes},
		"filesystem":             {func(d *device.Disk) { d.Filesystem = device.Told("xfs") }, yes, no},
		"formatted LVM volume":   {func(d *device.Disk) { d.Type, d.Filesystem = "lvm", device.Told("xfs") }, yes, yes},
		"formatted multipath":    {func(d *device.Disk) { d.Type, d.Filesystem = "mpath", device.Told("xfs") }, yes, yes},
		"read-only":              {func(d *device.Disk) { d.ReadOnly = yes }, yes, no},
		"removable":              {func(d *device.Disk) { d.Removable = yes }, yes, no},
		"suspended":              {func(d *device.Disk) { d.Suspended = yes }, yes, no},
		"boot label":             {func(d *device.Disk) { d.Type, d.PartLabel = "part", device.Told("my-Boot") }, yes, no},
		"bios label":             {func(d *device.Disk) { d.Type, d.PartLabel = "part", device.Told("BIOS") }, yes, no},
		"mounted":                {func(d *device.Disk) { d.Mounted = yes }, no, no},
		"partitioned":            {func(d *device.Disk) { d.Partitioned = yes }, no, no},
		"busy":                   {func(d *device.Disk) { d.Busy = yes }, no, no},
		"the system's":           {func(d *device.Disk) { d.System = yes }, no, no},
		"perhaps removable":      {func(d *device.Disk) { d.Removable = unknown }, yes, unknown},
		"perhaps formatted":      {func(d *device.Disk) { d.Filesystem = device.Text{} }, yes, unknown},
		"perhaps gone":           {func(d *device.Disk) { d.MayBeGone = true }, device.Likely, device.Likely},
		"perhaps mounted":        {func(d *device.Disk) { d.Mounted = unknown }, unknown, unknown},
		"label that is not told": {func(d *device.Disk) { d.Type = "part" }, yes, unknown},
	} {
		d := &device.Disk{Name: "sdb", Type: "disk", Filesystem: device.Told(""), ReadOnly: no, Removable: no, Suspended: no, Mounted: no, Partitioned: no, Busy: no}
		c.change(d)
		if volume, set := d.Free(), d.Eligible(); volume.Truth != c.volume || set.Truth != c.set {
			t.Errorf("%s: a volume answers %+v and a set %+v", name, volume, set)
		} else if set.Truth == unknown && !strings.Contains(set.Why, "lsblk") {
			t.Errorf("%s: no source is named: %s", name, set.Why)
		}
	}
}
