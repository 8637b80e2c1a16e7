package hardware

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// sight is what one run of lsblk was able to see. It prints null both for what is not there and for what it cannot see.
type sight struct {
	// signatures is false without udev's data and without the right to read the devices, and wwns without udev's data.
	signatures, wwns bool
	// mounts is whether it saw the node's mounts, which it does not in a container.
	mounts bool
	// partitions and holders are whether it shows what is built on each device, which --nodeps does not.
	partitions, holders bool
}

// links returns the paths that udev makes from the row's columns. It leaves out a label that udev would escape.
func (r *row) links() (links []string) {
	if r.IDLink.Value != "" {
		links = append(links, byID+"/"+r.IDLink.Value)
	}
	named := [][2]string{{"by-partuuid", r.PartUUID.Value}, {"by-partlabel", r.PartLabel.Value}}
	// The UUID and label of a member of LVM or RAID get no link.
	if !strings.HasSuffix(r.FSType.Value, "_member") {
		named = append(named, [2]string{"by-uuid", r.UUID.Value}, [2]string{"by-label", r.Label.Value})
	}
	for _, link := range named {
		if link[1] != "" && !strings.ContainsAny(link[1], " /\\") {
			links = append(links, "/dev/disk/"+link[0]+"/"+link[1])
		}
	}
	return links
}

// fill completes the records with what follows from the output as a whole.
func (t *tree) fill(s *source, warned bool, n *notes) {
	connected := t.connect()
	s.records = t.sorted()
	var saw sight
	roots, numbered, mounted, claimed := 0, true, false, map[string]int{}
	for _, b := range t.branches {
		saw.wwns = saw.wwns || b.WWN.Value != ""
		saw.signatures = saw.signatures || saw.wwns || b.Filesystem.Value != "" || b.PartitionTable.Value != "" || b.PartLabel.Value != ""
		saw.partitions = saw.partitions || len(b.parents) > 0
		saw.mounts = saw.mounts || slices.ContainsFunc(b.MountPoints, systemMount)
		mounted, numbered = mounted || len(b.MountPoints) > 0, numbered && b.number != [2]int{}
		for _, link := range b.row.links() {
			claimed[link]++
		}
		if len(b.parents) == 0 {
			roots++
		}
	}
	saw.holders = saw.partitions && connected
	for _, b := range t.branches {
		// The paths of a multipath device all claim one link, which leads to none of them.
		for _, link := range b.row.links() {
			if claimed[link] == 1 && b.Filesystem.Value != "mpath_member" {
				b.addLink(link)
			}
		}
		b.signatures(saw)
		b.use(saw)
	}
	for _, r := range s.records {
		if len(r.parents) > 0 && !slices.ContainsFunc(r.parents, func(parent *record) bool { return !parent.Offline.Sure() }) {
			r.Offline = device.Yes
		}
	}
	system := t.markSystem(saw)
	// Every node has a system disk. Output that shows none was made for chosen devices, unless it could not show one.
	s.whole = !warned && saw.partitions && (system || !mounted && roots > 1)
	if !saw.partitions && !warned && system {
		s.whole = !slices.ContainsFunc(s.records, func(r *record) bool { return r.Partitioned.Possible() })
	}
	s.ordered = s.whole && connected && (numbered || t.nested)
	if !s.whole {
		n.remark("%s may not have every device of its node, since it shows no system disk or no partitions, or lsblk warned of a device.", s.label)
	}
	if !saw.signatures && t.branches[0].row.FSType.Known {
		n.add("%s shows no filesystem and no WWN on any device, so lsblk could not see them; run it as root on the node itself, after chroot /host.", s.label)
	}
}

// signatures drops the nulls that mean "cannot see", and adds what a device has from its parent.
func (b *branch) signatures(saw sight) {
	if !saw.signatures {
		b.Filesystem, b.PartitionTable, b.PartLabel = device.Text{}, device.Text{}, device.Text{}
	}
	if !saw.wwns {
		b.WWN = device.Text{}
	}
	if b.isPartition() {
		// lsblk gives a partition the PTTYPE of its disk.
		b.PartitionTable.Value = ""
	} else if b.PartitionTable.Value == "" && b.row.PTUUID.Value != "" {
		b.PartitionTable = device.Told("GPT or MBR")
	}
	if b.WWN.Value == "" && len(b.parents) > 0 && b.parents[0].WWN.Value != "" && (b.isPartition() || b.Type == "mpath") {
		b.WWN = b.parents[0].WWN
	}
}

func (r *record) isPartition() bool { return r.Type == "part" || device.DiskOf(r.KernelPath()) != "" }

// Signatures by who uses the device. The kernel shows a holder as a child, and nothing shows a program that has a device open.
var (
	held        = []string{"LVM2_member", "crypto_LUKS", "linux_raid_member", "isw_raid_member", "ddf_raid_member"}
	filesystems = []string{"xfs", "ext2", "ext3", "ext4", "vfat", "exfat", "ntfs", "f2fs", "iso9660", "udf", "squashfs", "erofs", "swap"}
)

// use sets whether the device is mounted, partitioned or busy.
func (b *branch) use(saw sight) {
	signature, holder := b.Filesystem.Value, func(child *record) bool { return !child.isPartition() }
	blank := b.Filesystem.Known && signature == ""
	switch hasColumn := b.row.MountPoint.Known || b.row.MountPoints != nil; {
	case len(b.MountPoints) > 0:
		b.Mounted = device.Yes
	case blank, slices.Contains(held, signature), hasColumn && saw.mounts:
		b.Mounted = device.No
	}
	switch {
	case slices.ContainsFunc(b.children, (*record).isPartition):
		b.Partitioned = device.Yes
	case b.isPartition(), saw.holders, saw.partitions && !b.Mapped(), b.PartitionTable == device.Told(""):
		b.Partitioned = device.No
	}
	switch {
	// Nothing can open a partition of a disk that is held as a whole.
	case slices.ContainsFunc(b.children, holder), b.isPartition() && len(b.parents) > 0 && slices.ContainsFunc(b.parents[0].children, holder):
		b.Busy = device.Yes
	case signature == "mpath_member":
		b.Busy = device.Likely
	case blank, slices.Contains(filesystems, signature), slices.Contains(held, signature) && saw.holders:
		b.Busy = device.No
	case !b.Filesystem.Known && saw.holders:
		b.Busy = device.Unlikely
	}
}

// systemMount reports whether the operating system has its own files at a mount point. A debug pod sees them under /host.
func systemMount(path string) bool {
	for _, root := range []string{"/host", "/rootfs"} {
		if path == root || strings.HasPrefix(path, root+"/") {
			path = "/" + strings.TrimPrefix(path[len(root):], "/")
			break
		}
	}
	return slices.Contains([]string{"/", "/sysroot", "/boot", "/boot/efi", "/efi", "/usr", "/etc", "/var"}, path)
}

// markSystem finds the system's devices by their mounts, or else by the labels that RHCOS gives its partitions. It reports whether it did.
func (t *tree) markSystem(saw sight) bool {
	var seeds []*record
	labels := map[*record][]string{}
	for _, b := range t.branches {
		if slices.ContainsFunc(b.MountPoints, systemMount) {
			seeds = append(seeds, b.record)
		}
		if len(b.parents) > 0 {
			labels[b.parents[0]] = append(labels[b.parents[0]], b.PartLabel.Value, b.row.Label.Value)
		}
	}
	truth := device.Yes
	if !saw.mounts {
		for _, b := range t.branches {
			if has := labels[b.record]; slices.Contains(has, "boot") && slices.Contains(has, "root") {
				seeds = append(seeds, b.record)
			}
		}
		// All but one are earlier installations, or further paths to the disk.
		if len(seeds) > 1 {
			truth = device.Likely
		}
	}
	if len(seeds) == 0 {
		return false
	}
	under := closure(seeds, parentsOf)
	// A system that runs from an installer's image may yet be written to any disk.
	if slices.ContainsFunc(under, func(r *record) bool { return !slices.Contains([]string{"loop", "sr", "ram", "zram"}, family(r.Name)) }) {
		for _, b := range t.branches {
			b.System = device.No
		}
	}
	for _, r := range closure(under, childrenOf) {
		r.System = truth
	}
	return true
}
