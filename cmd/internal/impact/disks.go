package impact

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// This file finds the real disks that a change strands, takes or erases. settle.go puts them into words.

// hit is a disk that an impact happens to, or may.
type hit struct {
	survey.Row
	// fate is the disk's on the new side.
	fate *survey.Fate
	// path is that under which a volume lists the disk, or "".
	path string
	// byNode is set if its owner is no longer served on the node at all.
	byNode bool
	// implied is set if it follows from another impact, or rests on a PV that the hardware does not show. It raises no consequence by itself.
	implied bool
}

func (c *comparison) hits(i Impact) (all []hit) {
	for r, f := range c.plans.after.all {
		switch i {
		case Strand:
			all = append(all, c.stranded(r, f)...)
		case Wipe, Claim:
			all = append(all, c.taken(i, r, f)...)
		}
	}
	return all
}

// dead reports whether a PV's disk is proved to be gone, so that no change can strand it.
func dead(f *survey.Fate) bool { return f.Outcome == survey.Lost && f.Certain }

// asks returns whether the new side still asks for what an old request had.
func (c *comparison) asks(f *survey.Fate, old *survey.Request) device.Truth {
	switch is := f.Wish(old); {
	case c.delivery.stays[old.Owner]:
	case f.PV != nil:
		return f.Asked.Truth
	case is != nil:
		return is.Asks().Truth
	}
	return device.No
}

// stranded returns a fate of the new side as a strand, if it is a new one. A disk that the
// old side takes counts as having its PV, since the hardware may be older than that PV.
func (c *comparison) stranded(r *survey.Report, f *survey.Fate) []hit {
	before, between := c.plans.before.find(r, f), c.plans.between.find(r, f)
	h := hit{fate: f}
	// A disk that had a stranded PV may have another by now.
	known := before.Outcome == survey.Strand && before.Name == f.Name && !before.Asked.SurerThan(f.Asked.Truth)
	switch strand := f.Outcome == survey.Strand; {
	case dead(f):
		return nil
	case strand && !known, f.PV != nil && between.Asked.SurerThan(f.Asked.Truth):
		h.Row = survey.Describe(r, f)
		h.Certain = f.Certain && strand
	}
	for _, was := range []*survey.Fate{before, between} {
		for _, w := range was.Wishes {
			if asks := c.asks(f, w.Request); w.Asks().SurerThan(asks) && c.mayOwn(r, was, w) && (f.PV == nil || w.Owns(f.PV)) {
				h.path, h.byNode = w.Path, !serves(r, w.Request)
				if h.Node == "" && f.Faulty() && h.byNode {
					// A broken link must not hide that the node has lost its label too.
					h.Row = survey.Describe(r, f)
					h.Certain = false
				} else if h.Node == "" && !f.Faulty() {
					h.Row = survey.Describe(r, was)
					h.Object, h.Class, h.Certain = w.Owner.String(), w.Class, !asks.Possible() && was.Certain && was.Winner == w
					h.implied, h.Reason = true, either(f.PV == nil, "the old side takes it, though the hardware has no PV for it", h.Reason)
				}
			}
		}
	}
	if h.Outcome = survey.Strand; h.Node == "" {
		return nil
	}
	return []hit{h}
}

// serves reports whether a diskmaker surely works on a node for the same class of the same owner.
func serves(r *survey.Report, old *survey.Request) bool {
	return slices.ContainsFunc(r.Visits, func(v *survey.Visit) bool { return v.Owner == old.Owner && v.Class == old.Class && v.Served.Sure() })
}

// mayOwn reports whether a request has the PV of a disk, or may have by now.
func (c *comparison) mayOwn(report *survey.Report, f *survey.Fate, w *survey.Wish) bool {
	switch d := f.Disk; {
	case f.PV != nil:
		return w.Owns(f.PV)
	case w.Gets.Possible() || f.Winner == w:
		return true
	case report.Doubt == "" && c.plans.after.Hardware.HasPVs():
		return false
	default:
		// What keeps the disk from being taken may be its own claim's data.
		neverTaken := d.System.Sure() || d.Mounted.Sure() || w.Filter != nil && max(d.Removable, d.ReadOnly).Sure()
		return !neverTaken && (d.Filesystem.Value != "" && !d.Busy.Sure() || report.Doubt != "" && max(d.Partitioned, d.Busy, d.Unavailable).Sure())
	}
}

// taken returns a fate of the new side as a claim or a wipe, for each wish that gets further than the old side did for its class.
func (c *comparison) taken(i Impact, r *survey.Report, f *survey.Fate) (hits []hit) {
	before := c.plans.before.find(r, f)
	anew := i == Wipe && (c.spread() != "" || f.Outcome == survey.Wipe && before.Outcome != survey.Wipe)
	for _, is := range f.Wishes {
		if !is.Gets.Plausible() || i == Wipe && !is.ForceWipe || !anew && slices.ContainsFunc(before.Wishes, func(was *survey.Wish) bool {
			return was.Class == is.Class && !is.Gets.SurerThan(was.Gets.Truth) && (was.ForceWipe || i != Wipe)
		}) {
			continue
		}
		disk := survey.Describe(r, f)
		if f.Winner != is {
			disk.Outcome, disk.Certain, disk.Object, disk.Class, disk.PV, disk.Reason = survey.Take, false, is.Owner.String(), is.Class, "", is.Gets.Why
			if is.ForceWipe {
				disk.Outcome = survey.Wipe
			}
		}
		hits = append(hits, hit{Row: disk, fate: f, path: is.Path, implied: i == Claim && is.ForceWipe})
	}
	return hits
}
