package device

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// Host is what is known of one node's block devices. It must not change after its first use.
type Host struct {
	// Disks has each device once.
	Disks []*Disk
	// Complete is whether Disks has every device of the node, as the whole output of lsblk does.
	Complete bool
	// Ordered is whether Disks is in lsblk's order and has every disk, partition,
	// logical volume and multipath device that a set could take, as a discovery result does.
	Ordered bool
	// Listed is the directories, such as /dev/disk/by-id, of which every link is among the Disks' Links.
	Listed []string

	once   sync.Once
	byPath map[string][]Match
	// alike has the disks by serial number and by WWN. Only those that share one can share a link.
	alike map[string][]*Disk
}

// Shows reports whether Disks has every device that a set with this filter could take.
func (h *Host) Shows(f *Filter) bool {
	return !slices.ContainsFunc(f.spec.DeviceTypes, func(kind string) bool { return !h.ShowsType(kind) })
}

// ShowsType reports whether Disks has every device of an lsblk type that could be taken.
func (h *Host) ShowsType(kind string) bool {
	return h.Complete || h.Ordered && slices.Contains([]string{"disk", "lvm", "mpath", "part"}, kind)
}

// Match is a device to which a path leads, or may lead.
type Match struct {
	Disk *Disk
	Answer
}

// Resolve returns the devices to which a path may lead, and whether the node has the path at all.
func (h *Host) Resolve(devicePath string) (matches []Match, exists Answer) {
	h.once.Do(h.index)
	if known := h.byPath[devicePath]; known != nil {
		return known, Answer{Truth: Yes}
	}
	if h.lists(devicePath) {
		return nil, Answer{Truth: No}
	}
	ask := AskLinks
	if IsKernelName(devicePath) {
		ask = AskLsblk
	} else if !IsByID(devicePath) && !strings.HasPrefix(devicePath, byPath) {
		ask = "; the node's ls -l " + path.Dir(devicePath) + " would settle it"
	}
	// The path may lead to a device that no source shows.
	exists.Truth = Unlikely
	if h.Complete {
		exists.Truth = No
	}
	why := "the hardware does not tell where " + devicePath + " leads" + ask
	for _, d := range h.Disks {
		if truth := d.mayHave(devicePath); truth != No {
			matches, exists.Truth = append(matches, Match{d, Answer{truth, why}}), max(exists.Truth, truth)
		}
	}
	if exists.Truth == Yes {
		matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Truth != Yes })
	}
	// Disks with one WWN are the paths of a multipath device, and udev gives the link to only one of them.
	if exists.Truth == Yes && len(matches) > 1 && matches[0].Disk.PVSymlink == "" {
		for i := range matches {
			matches[i].Truth = Unknown
		}
	}
	if !exists.Certain() {
		exists.Why = why
	}
	return matches, exists
}

// Rival returns another disk that has as much right to one of a disk's by-id links, or nil. udev gives the link to either.
func (h *Host) Rival(d *Disk, link string) *Disk {
	h.once.Do(h.index)
	wwn, partition := WWNOf(link)
	for _, other := range h.alike[cmp.Or(wwn, d.OwnSerial())] {
		_, its := other.Identity()
		if other != d && other.Type == d.Type && mayBeTwo(d, other) && (wwn != "" && its == partition || wwn == "" && other.EndsIn(link)) {
			return other
		}
	}
	return nil
}

// mayBeTwo reports whether anything tells two devices apart. Twins that differ may be one LUN with a stale path, or two disks.
func mayBeTwo(a, b *Disk) bool {
	one, other := a.Filesystem.Value, b.Filesystem.Value
	return !Twins(a, b) || !SameSize(a, b) || one != other && one != "" && other != ""
}

func (h *Host) index() {
	h.byPath, h.alike = map[string][]Match{}, map[string][]*Disk{}
	for _, d := range h.Disks {
		wwn, _ := d.Identity()
		for _, key := range []string{d.OwnSerial(), wwn} {
			if key != "" && !d.IsPath() {
				h.alike[key] = append(h.alike[key], d)
			}
		}
		for _, name := range append([]string{d.KernelPath(), d.BestLink.Value}, d.Links...) {
			// Two PVs can claim one name, such as a kernel name from before and after a reboot.
			if known := h.byPath[name]; name != "" && (known == nil || known[len(known)-1].Disk != d) {
				h.byPath[name] = append(known, Match{d, Answer{Truth: Yes}})
			}
		}
	}
}

// lists reports whether every link in a path's directory is known.
func (h *Host) lists(devicePath string) bool {
	return slices.Contains(h.Listed, devicePath[:max(strings.LastIndexByte(devicePath, '/'), 0)])
}

// mayHave judges a path that no source has given for any device.
func (d *Disk) mayHave(devicePath string) Truth {
	switch {
	case d.PVSymlink != "" && d.PVSymlink == path.Base(devicePath):
		return Yes
	case !IsByID(devicePath) && IsKernelName(devicePath):
		if d.Name != "" && d.PVSymlink == "" {
			return No
		}
		return Unlikely
	case strings.HasPrefix(devicePath, mapper):
		// A device-mapper device has one name there.
		if d.Name != "" && d.PVSymlink == "" && !d.Mapped() || slices.ContainsFunc(d.Links, func(link string) bool { return strings.HasPrefix(link, mapper) }) {
			return No
		}
		if slices.Contains(d.Links, byID+"dm-name-"+path.Base(devicePath)) || d.BestLink.Value == byID+"dm-name-"+path.Base(devicePath) {
			return Yes
		}
		return Unlikely
	case !IsByID(devicePath):
		return Unlikely
	case d.AllIDs:
		return No
	case d.BestLink.Known && (!IsByID(d.BestLink.Value) || compareLinks(devicePath, d.BestLink.Value) < 0):
		// The diskmaker would have preferred it.
		return No
	}
	return d.mayHaveID(devicePath[len(byID):])
}

// udevWWN returns the WWN in a by-id name that udev gives to every device with that WWN, or "" for any other name.
func udevWWN(name string) (wwn string) {
	if strings.HasPrefix(name, "wwn-0x") || strings.HasPrefix(name, "nvme-eui.") {
		wwn, _ = WWNOf(name)
	}
	return wwn
}

// mayHaveID compares a by-id name with the WWN and the serial number, from which udev makes it.
func (d *Disk) mayHaveID(name string) Truth {
	if mapped, ok := strings.CutPrefix(name, "dm-name-"); ok {
		if slices.Contains(d.Links, mapper+mapped) {
			return Yes
		}
		return d.mayHave(mapper + mapped)
	}
	if disk, number := cutPartition(name); number != "" {
		if d.Type != "" && d.Type != "part" {
			return No
		}
		// A kernel name ends in the partition's number, but that of a device-mapper partition does not.
		if d.Name != "" && !d.Mapped() && trailingNumber(d.Name) != number {
			return No
		}
		name = disk
	} else if d.Type == "part" && udevWWN(name) != "" {
		return No
	} else if d.Type == "part" {
		return Unlikely
	}
	wwn := d.linkWWN()
	if id := udevWWN(name); id != "" {
		return d.mayHaveWWN(id, wwn)
	}
	serial := d.Serial.Value
	if serial == "" && d.Type == "part" && d.Parent != nil {
		serial = d.Parent.Serial.Value
	}
	if wwn != "" && strings.HasSuffix(name, strings.TrimPrefix(wwn, string(NAA))) || len(serial) >= 4 && strings.Contains(name, serial) {
		return Likely
	}
	return Unlikely
}

// linkWWN returns the WWN of which udev makes the disk's by-id names, or "" if that is not known.
func (d *Disk) linkWWN() string {
	if d.WWN.Value == "" {
		return udevWWN(strings.TrimPrefix(d.bestKnownLink(), byID))
	}
	wwn, _ := d.Identity()
	return wwn
}

func (d *Disk) mayHaveWWN(id, wwn string) Truth {
	switch {
	case d.Type == "lvm" || d.Type == "crypt":
		return No
	case wwn == "":
		if d.WWN.Known && !d.Mapped() {
			return No
		}
		return Unlikely
	case wwn != id && strings.HasPrefix(id, wwn):
		// Some sources leave out the extension, which tells a RAID controller's volumes apart.
		return Unknown
	case wwn != id:
		return No
	case d.Filesystem.Value == "mpath_member":
		// The paths of a multipath device share its WWN, and udev gives the link to the device itself.
		return Unlikely
	case d.Mapped() || (d.Busy != No || d.MayBeGone) && d.Filesystem.Value == "":
		return Likely
	}
	return Yes
}
