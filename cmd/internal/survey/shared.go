package survey

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// The diskmaker knows a device only by its own symlinks. This file finds the storage that it would give away a second time.

// Sharing says who else has the storage of a disk. One of PV, Link and Twin is set, unless a CSI driver has attached the disk.
type Sharing struct {
	PV *hardware.PV
	// Sure is whether the storage is known to be that PV's.
	Sure bool
	// Link is a device link that has outlived its PV.
	Link *hardware.DeviceLink
	// Twin is the same storage under another name, on any node.
	Twin *Fate
	// Attached is what the disk's Attached says.
	Attached string
	// Within is the whole disk of which all that holds, if this is only a part of it.
	Within *device.Disk
}

// String says it as a clause about the disk.
func (s *Sharing) String() string {
	var what string
	switch {
	case s.PV != nil && s.Sure:
		what = "is the disk of " + s.PV.Title()
	case s.PV != nil:
		what = "may be the disk of " + s.PV.Title()
	case s.Link != nil:
		what = "may hold the data of " + s.Link.Name + ", a PV of which only the device link is left"
	case s.Twin != nil:
		what = "has the WWN of " + s.Twin.Disk.String() + " on " + s.Twin.report.Node.Name + ", which " + cmp.Or(s.Twin.use(), "as a rule makes the two one disk")
	default:
		what = "is " + s.Attached
	}
	if s.Within != nil {
		return "it lies within " + s.Within.String() + ", which " + what
	}
	return "it " + what
}

// share keeps the surest thing that is known of who has the disk.
func (f *Fate) share(s *Sharing) {
	if f.Shared == nil || s.Sure && !f.Shared.Sure {
		f.Shared = s
	}
}

// shareWithin passes what has a disk on to the devices that are built on it.
func (r *Report) shareWithin() {
	for _, d := range r.Node.Disks {
		if f := r.fates[d]; f.PV != nil {
			// Of a disk that has a PV, only a proved second one is news.
			if f.Shared != nil && !f.Shared.Sure {
				f.Shared = nil
			}
		} else if d.Attached != "" {
			f.share(&Sharing{Attached: d.Attached, Sure: true})
		}
	}
	for _, d := range r.Node.Disks {
		f := r.fates[d]
		for whole := r.fates[d.Parent]; whole != nil && f.PV == nil; whole = r.fates[whole.Disk.Parent] {
			if whole.PV != nil {
				f.share(&Sharing{PV: whole.PV, Sure: true, Within: whole.Disk})
			} else if whole.Shared != nil {
				inner := *whole.Shared
				inner.Within = cmp.Or(inner.Within, whole.Disk)
				f.share(&inner)
			}
		}
	}
}

// use says how a disk is used, as a clause, or is "" if it is not known to be.
func (f *Fate) use() string {
	switch d := f.Disk; {
	case f.PV != nil:
		return "has the PV " + f.PV.Title()
	case f.Shared != nil && f.Shared.PV != nil:
		return "may have the PV " + f.Shared.PV.Title()
	case d.IsPath():
	case d.Data() != "":
		return "holds " + d.Data()
	case d.Mounted.Sure() || d.Partitioned.Sure():
		return "is in use"
	case f.New():
		return "gets a PV too"
	}
	return ""
}

// shareAcross finds the storage that shows up twice, by two paths or on two nodes, and the PVs whose disks are on another node.
func (s *Survey) shareAcross() {
	s.byWWN = map[string][]*Fate{}
	var homeless []*Fate
	for _, r := range s.Reports {
		for _, f := range r.Fates {
			if key := f.Disk.TwinKey(); key != "" {
				s.byWWN[key] = append(s.byWWN[key], f)
			}
			if f.Unseen && f.Faulty() {
				homeless = append(homeless, f)
			}
		}
	}
	for _, twins := range s.byWWN {
		used := slices.DeleteFunc(slices.Clone(twins), func(twin *Fate) bool { return twin.use() == "" })
		for _, one := range twins {
			i := slices.IndexFunc(used, func(twin *Fate) bool {
				if one.PV != nil {
					return twin.PV != nil && twin.PV != one.PV && !one.Unseen && !twin.Unseen && one.Disk != twin.Disk && device.Twins(one.Disk, twin.Disk)
				}
				// A path that may lead to any of several twins leads to only one, and data that both show is this disk's own.
				return twin != one && (twin.Name == "" || twin.Name != one.Name) && (twin.Unseen || device.Twins(one.Disk, twin.Disk)) &&
					(twin.report != one.report || twin.PV != nil && !twin.Unseen || twin.New() || one.Disk.Data() == "" && !twin.Unseen)
			})
			if i >= 0 {
				one.share(&Sharing{Twin: used[i]})
			}
		}
	}
	for _, pv := range homeless {
		if pv.report.gone {
			s.findHeirs(pv)
		} else {
			s.findElsewhere(pv)
		}
	}
}

// Twin returns the same storage under another name, whether or not anything uses it, or nil.
func (s *Survey) Twin(f *Fate) *Sharing {
	for _, other := range s.byWWN[f.Disk.TwinKey()] {
		if other.Disk != f.Disk && device.Twins(f.Disk, other.Disk) {
			return &Sharing{Twin: other}
		}
	}
	return nil
}

// findHeirs looks for the disk of a PV whose node is gone, since the machine may have come back under another name.
func (s *Survey) findHeirs(pv *Fate) {
	for _, r := range s.Reports {
		for _, d := range r.Node.Disks {
			if f := r.fates[d]; f.PV == nil && pv.place.named(d) != none && !pv.place.excludes(d) {
				f.share(&Sharing{PV: pv.PV})
				pv.Reason = join(pv.Reason, "its disk may be "+d.String()+" on "+r.Node.Name)
			}
		}
	}
}

// findElsewhere looks on the other nodes for the disk of a PV that lacks it. Either the disk was moved, or the nodes' files are mixed up.
func (s *Survey) findElsewhere(pv *Fate) {
	var found []*Fate
	for _, r := range s.Reports {
		for _, id := range pv.place.ids {
			if matches, exists := r.Node.Resolve(id); r != pv.report && exists.Sure() && device.Unique(id) && !pv.place.excludes(matches[0].Disk) {
				found = append(found, r.fates[matches[0].Disk])
				break
			}
		}
	}
	// Virtual machines often give their disks the same names, and a name that several nodes have is no one disk's.
	if len(found) != 1 || found[0].PV != nil && found[0].place.is.Sure() {
		return
	}
	found[0].share(&Sharing{PV: pv.PV})
	own, other := pv.report.Node.Name, found[0].report.Node.Name
	s.Mismatches = append(s.Mismatches, hardware.Mismatch{Nodes: []string{own, other}, Why: pv.PV.Title() + " is on " + own + ", but its disk is in the files of " + other})
}
