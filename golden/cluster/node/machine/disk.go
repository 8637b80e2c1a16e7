package machine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

// attach creates the disk's file in dir, and returns QEMU's arguments for it.
func (d Disk) attach(dir, id string) ([]string, error) {
	file := filepath.Join(dir, id+".img")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return nil, err
	}
	if err := os.Truncate(file, d.Size); err != nil {
		return nil, err
	}
	paths := []string{id}
	if d.Multipath {
		paths = append(paths, id+"-again")
	}
	var args []string
	for _, path := range paths {
		drive := fmt.Sprintf("if=none,id=%s,file=%s,file.locking=off,format=raw,cache=unsafe,discard=unmap,detect-zeroes=unmap",
			path, strings.ReplaceAll(file, ",", ",,"))
		if d.ReadOnly {
			drive += ",readonly=on"
		}
		device := fmt.Sprintf("%s,drive=%s", d.Bus, path)
		if d.Serial != "" {
			device += ",serial=" + d.Serial
		}
		if d.Properties != "" {
			device += "," + d.Properties
		}
		args = append(args, "-drive", drive, "-device", device)
	}
	return args, nil
}
