package device_test

import (
	"path"
	"testing"

	"github.com/lvrender/lvrender/schemas/device"
)

func TestTheBestLinkNamesTheSymlink(t *testing.T) {
	// Each is preferred to all that follow it.
	names := []string{"wwn-0x1", "wwn-0x2", "scsi-3a", "scsi-2a", "scsi-8a", "scsi-Sa", "scsi-1a", "scsi-0a", "scsi-a", "nvme-eui.1", "nvme-Model", "ata-a", "virtio-a"}
	host := &device.Host{Listed: []string{"/dev/disk/by-id"}}
	disk := &device.Disk{Name: "sdb", Links: []string{"/dev/disk/by-path/slot"}}
	for listed, want := range map[string]string{"": "sdb", "/dev/disk/by-path/slot": "slot"} {
		if got := path.Base(host.Target(disk, listed)); got != want {
			t.Errorf("with no by-id link, %q gives %q, want %q", listed, got, want)
		}
	}
	for i := range names {
		want := names[len(names)-1-i]
		disk.Links = append(disk.Links, "/dev/disk/by-id/"+want)
		if got := path.Base(host.Target(disk, "/dev/sdb")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := path.Base(host.Target(disk, "/dev/disk/by-id/ata-a")); got != "ata-a" {
		t.Errorf("a listed by-id path gives %q", got)
	}
	if got := (&device.Host{}).Target(disk, ""); got != "" {
		t.Errorf("without all links, it guesses %q", got)
	}
}

func TestAPVsNameIsNotPadded(t *testing.T) {
	// The diskmaker gave these names on a real node.
	for want, from := range map[string][2]string{"local-pv-2f085218": {"wwn-0x5000c500a1000001", "listed"}, "local-pv-ecb875a": {"dm-name-vg0-used", "logical"}} {
		if got := device.PVName(from[0], "worker-0", from[1]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCapacityIsRoundedDown(t *testing.T) {
	for _, c := range []struct {
		size, doubt int64
		want        string
	}{
		{size: 11<<30 - 1, want: "10Gi"},
		{size: 10<<30 - 1, want: "10239Mi"},
		{size: 10<<20 + 512, want: "10Mi"},
		{size: 9<<20 + 1024, want: "9217Ki"},
		{size: 111<<30 + 800<<20, doubt: 52 << 20, want: "111Gi"},
		{size: 112 << 30, doubt: 52 << 20},
		{},
	} {
		got := ""
		if capacity := (&device.Disk{Size: c.size, SizeError: c.doubt}).Capacity(); capacity != nil {
			got = capacity.String()
		}
		if got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestSizesReadAsPeopleSayThem(t *testing.T) {
	for bytes, want := range map[int64]string{0: "0B", 4096: "4Ki", 400 << 30: "400Gi", 528896 << 20: "516.5Gi", 1<<40 - 1: "1Ti", 1920383410176: "1.7Ti"} {
		if got := device.HumanSize(bytes); got != want {
			t.Errorf("%d is %s, want %s", bytes, got, want)
		}
	}
}
