package device

import (
	"cmp"
	"path"
	"strings"

	"github.com/lvrender/lvrender/schemas/lazy"
)

const (
	byID   = "/dev/disk/by-id/"
	byPath = "/dev/disk/by-path/"
	mapper = "/dev/mapper/"
)

var (
	kernelName = lazy.Regexp(`^/dev/((sd|vd|xvd|hd|dasd|scini)[a-z]+\d*|(nvme\d+(c\d+)?n|mmcblk|loop|md|pmem|nbd|rbd|bcache|z?ram)\d+(p\d+)?|pmem\d+s|dm-\d+)$`)
	// counted matches the other names that a node hands out in the order in which it finds devices.
	counted   = lazy.Regexp(`^/dev/(disk/by-diskseq/|block/\d+:\d+$|md/\d+$|(mapper/|mpath/|disk/by-id/dm-name-)mpath([a-z]+|\d+)((p|-part)?\d+)?$)`)
	partition = lazy.Regexp(`^(?:(/dev/(?:disk|mapper)/.+)-part|(/dev/(?:sd|vd|xvd|hd|dasd)[a-z]+|/dev/mapper/mpath[a-z]+?)p??|` +
		`(/dev/(?:nvme\d+n|mmcblk|loop|md|pmem|nbd|rbd)\d+|/dev/mapper/[23][0-9a-f]{16,32})p)\d+$`)
	slot = lazy.Regexp(`^(virtio-pci|pci|acpi|platform|ip|fc|xen|vmbus|vio|ccw-\d\.\d)[-.]`)
	// wwid matches the name of a multipath device that has no friendly name.
	wwid = lazy.Regexp(`^([23][0-9a-f]{16,}|eui\.[0-9a-f]+)$`)
)

// mappedTypes is the lsblk types of the devices that device-mapper provides.
var mappedTypes = []string{"crypt", "dm", "dmraid", "lvm", "mpath", "stratis", "vdo"}

// IsKernelName reports whether a path is one such as /dev/sdb, which the kernel hands out in the order in which it finds devices.
func IsKernelName(path string) bool {
	return strings.Count(path, "/") == 2 && kernelName().MatchString(path)
}

// Unstable reports whether a path can lead to another disk after a reboot or on
// another node: a kernel name, a disk sequence number, or a name such as mpatha.
func Unstable(path string) bool { return IsKernelName(path) || counted().MatchString(path) }

// IsByID reports whether a path is under /dev/disk/by-id. Such a path names one piece of hardware, and gives the PV's symlink its name.
func IsByID(path string) bool { return strings.HasPrefix(path, byID) }

// IsSlot reports whether a link's name is one that udev makes under /dev/disk/by-path.
func IsSlot(name string) bool { return slot().MatchString(name) }

// Unique reports whether a path is made from the identity of one device, as a WWN or a UUID is, and so is as a rule on one node only.
// Any other path, such as a kernel name, a slot or the name of a logical volume, is another device on each node.
func Unique(devicePath string) bool {
	if name, named := strings.CutPrefix(path.Base(cmp.Or(DiskOf(devicePath), devicePath)), "dm-name-"); named || strings.HasPrefix(devicePath, mapper) {
		return wwid().MatchString(name)
	}
	return IsByID(devicePath) || strings.HasPrefix(devicePath, "/dev/disk/by-uuid/") || strings.HasPrefix(devicePath, "/dev/disk/by-partuuid/")
}

// DiskOf returns the path of the disk of which a path names a partition, or "" if it names none.
func DiskOf(path string) string {
	// This spares the expression, which is slow, nearly all the paths of whole disks.
	if trailingNumber(path) == "" || strings.HasPrefix(path, "/dev/disk/") && !strings.Contains(path, "-part") {
		return ""
	}
	if parts := partition().FindStringSubmatch(path); parts != nil {
		return cmp.Or(parts[1:]...)
	}
	return ""
}

// Types returns the lsblk types that a device with this path has as a rule. Only an inventory can tell for sure.
func Types(devicePath string) []string {
	base := path.Base(devicePath)
	name, named := strings.CutPrefix(base, "dm-name-")
	named = named || strings.HasPrefix(devicePath, mapper)
	switch {
	case DiskOf(devicePath) != "", strings.HasPrefix(devicePath, "/dev/disk/by-part"), strings.HasPrefix(base, "dm-uuid-part"):
		return []string{"part"}
	case strings.HasPrefix(base, "dm-uuid-mpath-"), named && (strings.HasPrefix(name, "mpath") || wwid().MatchString(name)):
		return []string{"mpath"}
	case strings.HasPrefix(base, "dm-uuid-CRYPT-"), named && strings.HasPrefix(name, "luks-"):
		return []string{"crypt"}
	case strings.HasPrefix(base, "dm-uuid-LVM-"), !named && strings.Count(devicePath, "/") == 3:
		return []string{"lvm"}
	case named && !strings.Contains(name, "-"):
		// LVM joins the group and the volume with a hyphen.
		return []string{"crypt", "mpath"}
	case named, strings.HasPrefix(base, "dm-"):
		return []string{"crypt", "lvm", "mpath"}
	case strings.HasPrefix(devicePath, "/dev/loop"):
		return []string{"loop"}
	}
	return []string{"disk"}
}
