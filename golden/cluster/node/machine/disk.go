package machine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Bus is the QEMU device that a disk is.
type Bus string

// The kernel names these disks sd*, nvme* and vd*.
const (
	SCSI   Bus = "scsi-hd"
	NVMe   Bus = "nvme"
	Virtio Bus = "virtio-blk-pci"
)

// Disk is an emulated disk. It starts blank, and only what is written to it takes space.
type Disk struct {
	Bus  Bus
	Size int64
	// Serial gives the disk its links in /dev/disk/by-id. Only a Virtio disk can do without.
	Serial string
	// Properties are further ones of the QEMU device, such as "vendor=ATA,removable=on".
	Properties string
	ReadOnly   bool
	// Multipath attaches a SCSI disk twice. It needs a wwn among its properties.
	Multipath bool
}

// port is one way to a disk: the values of QEMU's -drive and -device.
type port struct{ id, drive, device string }

// create makes the disk's file, and returns the ways to it.
func (m *Machine) create(d Disk) ([]port, error) {
	id := fmt.Sprint("disk", m.made)
	m.made++
	file := filepath.Join(m.dir, id+".img")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return nil, err
	}
	ports := []port{{id: id}}
	if d.Multipath {
		ports = append(ports, port{id: id + "-again"})
	}
	for i := range ports {
		p := &ports[i]
		p.drive = fmt.Sprintf("if=none,id=%s,file=%s.img,file.locking=off,format=raw,cache=unsafe,discard=unmap,detect-zeroes=unmap", p.id, id)
		if d.ReadOnly {
			p.drive += ",readonly=on"
		}
		p.device = fmt.Sprintf("%s,id=%[2]s-device,drive=%[2]s", d.Bus, p.id)
		if d.Serial != "" {
			p.device += ",serial=" + d.Serial
		}
		if d.Properties != "" {
			p.device += "," + d.Properties
		}
	}
	return ports, os.Truncate(file, d.Size)
}

// install puts new disks into a machine that is off. They get the first slots after the system's disk.
func (m *Machine) install(t *testing.T, disks ...Disk) {
	t.Helper()
	for _, disk := range slices.Backward(disks) {
		ports, err := m.create(disk)
		if err != nil {
			t.Fatal(err)
		}
		m.ports = slices.Insert(m.ports, min(1, len(m.ports)), ports...)
	}
}

// Plug puts a new SCSI disk into the running machine, and returns the function that takes it out for good.
// Both return before udev has seen the change. The disk does not survive a [Machine.Reboot].
func (m *Machine) Plug(t *testing.T, disk Disk) (unplug func()) {
	t.Helper()
	ports, err := m.create(disk)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range ports {
		monitor(t, "drive_add 0 "+p.drive)
		monitor(t, "device_add "+p.device)
	}
	return func() {
		t.Helper()
		for _, p := range ports {
			monitor(t, "device_del "+p.id+"-device")
		}
	}
}
