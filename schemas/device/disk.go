package device

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// Disk is what is known of one block device, be it a whole disk, a partition or
// a logical volume. The zero value of every field means that nothing is known.
type Disk struct {
	// Name is the kernel name, such as sda or dm-3.
	Name string
	// Type is what lsblk prints as TYPE, in lower case.
	Type string
	// Parent is the device that this one is built on, or the first of several.
	Parent *Disk
	// Size is in bytes. A rounded size is off by at most SizeError.
	Size, SizeError int64
	// Empty is set if the size is known to be 0, as that of an idle nbd device is.
	Empty bool

	// A Model or Vendor that has a value and is not known is an Agent's, which writes an underscore for each space.
	Model, Vendor, Serial Text
	// WWN is as lsblk prints it, such as 0x5000c500a1b2c3d4 or eui.0025388b. A partition has its disk's.
	WWN Text
	// Links is the paths, other than /dev/NAME, that are known to lead here.
	Links []string
	// BestLink is the by-id path that the diskmaker prefers, where a source says so. Known and empty is none.
	BestLink Text
	// AllIDs is whether Links has every by-id path of the device.
	AllIDs bool
	// PVSymlink is set for a device that is known only from its PV, to the name of that PV's
	// symlink. A listed path with that last element leads here, and Name may be out of date.
	PVSymlink string

	// Filesystem is the signature on the device, such as xfs or LVM2_member. A partition table is none.
	Filesystem Text
	// PartitionTable is the kind of table on a whole device, such as gpt.
	PartitionTable Text
	// PartLabel is a partition's label, and PartType its type, as a GUID or a number such as 0x83.
	PartLabel   Text
	PartType    string
	MountPoints []string

	Rotational, ReadOnly, Removable, Suspended Truth
	// Offline is whether the kernel has given up on the device, or on all that it is built on, and still lists it.
	Offline Truth
	// Mounted includes active swap. Busy is being a member of LVM, RAID, multipath or the like.
	Mounted, Partitioned, Busy Truth
	// Unavailable is a discovery result's verdict: the device has a filesystem or a boot label, or is mounted or busy.
	Unavailable Truth
	// System is whether this is the operating system's disk, or a part of it.
	System Truth

	// Attached names the volume of a pod or virtual machine that the device is, as in "a mapped Ceph volume", or is "".
	Attached string

	// MayBeGone is whether a source that should show the device does not.
	MayBeGone bool
}

// LooksBlank reports whether a set takes a device of this lsblk type for empty even if it holds a filesystem.
func LooksBlank(deviceType string) bool {
	return slices.Contains(mappedTypes, strings.ToLower(deviceType))
}

// Mapped reports whether device-mapper provides the device. The diskmaker looks
// for its filesystem under the wrong name, and so always finds it blank.
func (d *Disk) Mapped() bool {
	return strings.HasPrefix(d.Name, "dm-") || LooksBlank(d.Type) ||
		slices.ContainsFunc(d.Links, func(link string) bool { return strings.HasPrefix(link, mapper) })
}

// IsSystemDisk reports whether the device is known to be the whole disk that the operating system is on.
// Whatever it held when it was inspected, it is in use by the time that a diskmaker runs.
func (d *Disk) IsSystemDisk() bool { return d.System == Yes && d.Type == "disk" }

// Present answers whether the device is still on its node.
func (d *Disk) Present() Answer {
	if d.Offline.Sure() {
		return Answer{Unlikely, "the kernel lists the device as offline; the node's dmesg would tell whether it is dead"}
	}
	if d.MayBeGone {
		return Answer{Likely, "it may be gone, since one source lacks it; collecting the node's files again would settle it"}
	}
	return Answer{Truth: Yes}
}

// Free answers whether a LocalVolume that lists the device can have it. That is all that a LocalVolume tests.
func (d *Disk) Free() Answer {
	if d.IsSystemDisk() {
		return Answer{No, "it is the system's disk"}
	}
	if d.Unavailable == Yes && d.showsFilesystem() == No && d.bootLabel() == No && max(d.Mounted, d.Busy) != Yes {
		return Answer{No, "it is mounted or busy"}
	}
	answer := unless(d.Mounted, "it is mounted").
		And(unless(d.Partitioned, "it has partitions")).
		And(need(-d.Busy, "it is busy, as a member of LVM, RAID or multipath is", "it is busy")).
		And(d.Present())
	switch {
	case answer.Certain():
	case d.System > Unknown && d.Type == "disk":
		return Answer{Unlikely, "it is probably the system's disk" + AskLsblk}
	case d.Mounted == No && d.Partitioned == No && d.Filesystem.Value != "" && !d.MayBeGone:
		answer.Why = "a program may have its " + d.Filesystem.Value + " open, which no inventory shows"
	}
	return answer
}

// Eligible answers whether a set whose filter matches the device may take it.
func (d *Disk) Eligible() Answer {
	return d.Free().
		And(unless(d.ReadOnly, "it is read-only")).
		And(d.fixed()).
		And(unless(d.Suspended, "it is suspended")).
		And(need(-d.bootLabel(), "its partition label has bios or boot in it", "it has a boot label")).
		And(need(-d.showsFilesystem(), "it holds "+d.Filesystem.Value, "it holds a filesystem")).
		And(Answer{Is(d.Unavailable != Yes), "discovery calls it NotAvailable"})
}

// fixed answers whether the device is not removable. Discovery does not tell, but a name can make it unlikely.
func (d *Disk) fixed() Answer {
	if d.Removable == Unknown && (d.Name == "fd0" || d.Name == "fd1" || strings.Contains(strings.ToLower(d.bestKnownLink()), "usb")) {
		return Answer{Unlikely, "its name suggests a USB stick or a floppy drive, which are removable" + AskLsblk}
	}
	return unless(d.Removable, "it is removable")
}

// showsFilesystem is whether the diskmaker sees a filesystem.
func (d *Disk) showsFilesystem() Truth {
	switch {
	case d.Mapped():
		return No
	case d.Filesystem.Known:
		return Is(d.Filesystem.Value != "")
	}
	return Unknown
}

func (d *Disk) bootLabel() Truth {
	switch label := strings.ToLower(d.PartLabel.Value); {
	case d.PartLabel.Known:
		return Is(strings.Contains(label, "bios") || strings.Contains(label, "boot"))
	case d.Unavailable == No, d.Type != "" && d.Type != "part":
		return No
	}
	return Unknown
}

// plainTypes is the partition types that people give to empty space: Linux's own, basic data, LVM and RAID.
// Any other was set by the program that uses the partition. A GUID is given by its first part.
var plainTypes = []string{"", "0fc63daf", "ebd0a0a2", "e6d6d379", "a19d880f", "0x83", "0x8e", "0xfd"}

// usedLabel matches the labels that programs give to partitions on which they leave no signature that lsblk knows.
// Other labels prove nothing, since people label a partition in order to list it.
var usedLabel = lazy.Regexp(`(?i)^(GPFS:|ceph (data|block|journal|lockbox)|zfs-[0-9a-f]{16}|Microsoft reserved|LDM |BIOS.boot|PowerPC-PReP)`)

// Data names what is known to be on the device, such as "xfs" or "a gpt partition table", or is "".
func (d *Disk) Data() string {
	kind, _, _ := strings.Cut(strings.ToLower(d.PartType), "-")
	switch whole := d.Parent; {
	case d.Filesystem.Value != "":
		return d.Filesystem.Value
	case d.PartitionTable.Value != "":
		return "a " + d.PartitionTable.Value + " partition table"
	// The kernel can mistake a disk's data for a partition table, and an old table can outlive its use.
	case d.Type == "part" && whole != nil && whole.Filesystem.Value != "" && !whole.IsPath():
		return "a part of the " + whole.Filesystem.Value + " on " + whole.String()
	case usedLabel().MatchString(d.PartLabel.Value):
		return "a program's data (its label is " + strconv.Quote(d.PartLabel.Value) + ")"
	case !slices.Contains(plainTypes, kind):
		return "a program's data (its partition type is " + d.PartType + ")"
	}
	return ""
}

// Path returns the most stable path that is known to lead to the device, or "".
func (d *Disk) Path() string {
	if best := d.bestKnownLink(); best != "" {
		return best
	}
	for _, link := range slices.Sorted(slices.Values(d.Links)) {
		// Without its kernel name, a device-mapper device still has the name that lsblk prints.
		if strings.HasPrefix(link, byPath) || d.Name == "" && strings.HasPrefix(link, mapper) {
			return link
		}
	}
	return d.KernelPath()
}

// KernelPath returns /dev/NAME, or "" if the name is not known.
func (d *Disk) KernelPath() string {
	if d.Name == "" {
		return ""
	}
	return "/dev/" + d.Name
}

// String returns the kernel name, or else a path.
func (d *Disk) String() string { return cmp.Or(d.Name, d.Path(), "a disk of unknown name") }
