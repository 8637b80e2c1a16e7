package impact

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// This file finds the real disks that a consequence speaks of. settle.go puts them into words.

// surveys is what each side does on the same hardware. Their reports and fates match by index.
type surveys struct {
	before, after *survey.Survey
	// hasPVs is false if the hardware has no PV at all, as when only the Nodes were dumped.
	hasPVs bool
}

func (c *comparison) survey(hardware *hardware.Hardware) {
	c.surveys = &surveys{c.before.Survey(hardware), c.after.Survey(hardware), hardware.HasPVs()}
}

// evidence is what the hardware shows of one consequence.
type evidence struct {
	// disks is those that the consequence happens to, or may. spared is those that a volume lists and does not get.
	disks, spared []survey.Row
	// cleared is the nodes on which it is known not to happen, and open those of which the hardware tells too little.
	cleared, open []string
	// beyond is whether it may happen on nodes that the hardware does not have.
	beyond bool
	// unsaved is whether one of the disks has no PV in the hardware yet.
	unsaved bool
}

// onNode is one request on one node, before and after the change. Either visit may be nil.
type onNode struct {
	before, after *survey.Report
	was, is       *survey.Visit
	found         *Consequence
}

// about reports whether a request is the one that a consequence speaks of.
func (found *Consequence) about(r *survey.Request) bool {
	return r.Class == found.Class && r.Owner.String() == found.Object
}

// gather looks at each node that the side's request selects. look returns whether the hardware tells enough there.
func (c *comparison) gather(found *Consequence, side *survey.Survey, look func(onNode, *evidence) (known bool)) (e evidence) {
	for _, coverage := range side.Coverage {
		if found.about(coverage.Request) {
			_, only := coverage.Selector.Hosts()
			e.open, e.beyond = side.Absent(coverage.Selector), coverage.Open && !only
		}
	}
	visit := func(report *survey.Report) *survey.Visit {
		if i := slices.IndexFunc(report.Visits, func(v *survey.Visit) bool { return found.about(v.Request) }); i >= 0 {
			return report.Visits[i]
		}
		return nil
	}
	for i, report := range side.Reports {
		if v := visit(report); v == nil || !v.Served.Possible() {
			continue
		}
		n := onNode{before: c.surveys.before.Reports[i], after: c.surveys.after.Reports[i], found: found}
		n.was, n.is = visit(n.before), visit(n.after)
		switch count := len(e.disks); {
		case !look(n, &e):
			e.open = append(e.open, report.Node.Name)
		case len(e.disks) == count:
			e.cleared = append(e.cleared, report.Node.Name)
		}
	}
	return e
}

// wish returns a visit's interest in a disk, or nil.
func wish(f *survey.Fate, v *survey.Visit) *survey.Wish {
	if v == nil {
		return nil
	}
	return f.Wish(v.Request)
}

// names reports whether a wish may be for one of the consequence's devices.
func (found *Consequence) names(w *survey.Wish) bool {
	return w != nil && (w.Filter != nil || !w.Fits.Sure() || slices.Contains(found.Devices, w.Path))
}

const notYetSaved = "the old side takes it, though the hardware has no PV for it"

// lost finds the disks whose PVs the new side no longer asks for. A disk that the
// old side takes counts as having its PV, since the hardware may be older than that PV.
func (c *comparison) lost(n onNode, e *evidence) bool {
	if c.delivery.stays[n.was.Owner] || n.is != nil && n.is.Owner != n.was.Owner {
		n.is = nil
	}
	if !n.struck() {
		return true
	}
	for i, f := range n.before.Fates {
		was, asks := wish(f, n.was), device.No
		if is := wish(n.after.Fates[i], n.is); is != nil {
			asks = n.stillAsks(is)
		}
		if !n.found.names(was) || asks.Sure() || !c.mayOwn(n.before, f, was) || n.found.cause == byDefaults && !device.ExcludedByDefault(f.Disk.Name) {
			continue
		}
		disk := survey.Describe(n.after, n.after.Fates[i])
		if f.PV == nil || disk.Outcome != survey.Strand {
			disk = asWished(n.before, f, was)
			disk.Outcome, disk.Reason = survey.Strand, either(f.PV == nil, notYetSaved, disk.Reason)
		}
		e.unsaved = e.unsaved || f.PV == nil
		disk.Certain = !asks.Possible() && f.Certain && f.Winner == was
		e.disks = append(e.disks, disk)
	}
	node := n.before.Node
	return n.before.Doubt == "" && (node.Complete || node.Ordered && (n.was.Filter == nil || node.Shows(n.was.Filter)))
}

// struck reports whether the cause of a strand may apply to the node.
func (n onNode) struck() bool {
	switch node := n.after.Node; n.found.cause {
	case byLabels:
		return n.is == nil || !n.is.Selected.Sure() || !n.is.Diskmaker.On(node.Name, node.Object).Sure()
	case byTaints:
		return n.is != nil && !n.is.Served.Sure()
	case byFilter, byDefaults:
		return n.is != nil
	}
	return true
}

// stillAsks leaves out a doubt about the node that is the same on both sides, unless the node is the cause.
func (n onNode) stillAsks(is *survey.Wish) device.Truth {
	if n.found.cause != byLabels && n.found.cause != byTaints && is.Served.Truth >= n.was.Served.Truth {
		return is.Fits.Truth
	}
	return is.Asks().Truth
}

// mayOwn reports whether a request has the PV of a disk, or may have by now.
func (c *comparison) mayOwn(report *survey.Report, f *survey.Fate, w *survey.Wish) bool {
	switch d := f.Disk; {
	case f.PV != nil:
		return w.Owns(f.PV)
	case w.Gets.Possible() || f.Winner == w:
		return true
	case c.surveys.hasPVs && report.Doubt == "":
		return false
	default:
		// What keeps the disk from being taken may be its own claim's data.
		neverTaken := d.System.Sure() || d.Mounted.Sure() || w.Filter != nil && max(d.Removable, d.ReadOnly).Sure()
		return !neverTaken && (d.Filesystem.Value != "" && !d.Busy.Sure() || report.Doubt != "" && max(d.Partitioned, d.Busy, d.Unavailable).Sure())
	}
}

// asWished describes a disk as one wish's, which need not be the one that most likely wins it.
func asWished(report *survey.Report, f *survey.Fate, w *survey.Wish) survey.Row {
	disk := survey.Describe(report, f)
	if f.Winner != w && f.PV == nil {
		disk.Outcome, disk.Certain, disk.Object, disk.Class, disk.PV, disk.Reason = survey.Take, false, w.Owner.String(), w.Class, "", w.Gets.Why
		if w.ForceWipe {
			disk.Outcome = survey.Wipe
		}
	}
	return disk
}

// gained finds the disks that the new side takes or erases, and the old side did not.
func (c *comparison) gained(n onNode, e *evidence) bool {
	node := n.after.Node
	if n.found.cause == byTaints && node.Object != nil && len(node.Object.Spec.Taints) == 0 {
		return true
	}
	known := n.after.Doubt == "" && (n.is.Filter == nil || node.Shows(n.is.Filter))
	for _, path := range n.found.Devices {
		_, exists := node.Resolve(path)
		known = known && exists.Certain()
	}
	for i, f := range n.after.Fates {
		switch is := wish(f, n.is); {
		case !n.found.names(is):
		case !is.Gets.Possible():
			if was := wish(n.before.Fates[i], n.was); is.Filter == nil && is.Fits.Sure() && (was == nil || was.Path != is.Path || n.found.Impact == Wipe) {
				e.spared = append(e.spared, survey.Describe(n.after, f))
			}
		case c.reachedBefore(n, n.before.Fates[i], is):
			known = known && is.Gets.Sure()
		case !is.Gets.Plausible():
			known = false
		default:
			e.disks = append(e.disks, asWished(n.after, f, is))
		}
	}
	return known
}

// reachedBefore reports whether the old side did to a disk what the wish does, for the same class.
func (c *comparison) reachedBefore(n onNode, before *survey.Fate, is *survey.Wish) bool {
	return c.spread() == "" && slices.ContainsFunc(before.Wishes, func(was *survey.Wish) bool {
		alike := was.Class == is.Class && was.Gets.Truth >= is.Gets.Truth && was.Fits.Sure() && was.Selected.Sure()
		return alike && (was.ForceWipe || n.found.Impact != Wipe)
	})
}
