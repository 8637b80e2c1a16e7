package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// admit answers, for each wish, whether the diskmaker accepts the disk. Limits and races come later.
func (n *nodeRun) admit() {
	for _, f := range n.Fates {
		if len(f.Wishes) == 0 {
			continue
		}
		unheld := device.Answer{Truth: -f.held.Truth, Why: f.held.Why}
		if f.PV != nil {
			unheld.Why = "it is held by " + f.PV.Name + ", of class " + f.PV.Spec.StorageClassName
		}
		free, eligible := unheld.And(f.Disk.Free()), unheld.And(f.Disk.Eligible())
		for _, w := range f.Wishes {
			switch {
			case w.Filter != nil:
				w.Gets = eligible.And(w.Asks())
			case w.ForceWipe && f.Disk.ReadOnly.Sure():
				w.Gets = free.And(w.Asks()).And(device.Answer{Truth: device.Unlikely, Why: "it is read-only, so force wipe will probably fail"})
			default:
				w.Gets = free.And(w.Asks())
			}
		}
		n.volumesFirst(f)
	}
}

// headStart reports whether a volume surely acts before a set, which waits a minute before it takes a disk that
// it has not seen. That holds only for a node's first PVs: after that a set may have seen the disks, even
// one that has no PV. The head start is also lost if the set is synced in an earlier wave.
func (n *nodeRun) headStart(volume, set *Visit) bool {
	return volume.Filter == nil && set.Filter != nil && volume.wave <= set.wave && len(n.Node.PVs) == 0
}

// volumesFirst lets a volume that has a head start win the disk.
func (n *nodeRun) volumesFirst(f *Fate) {
	for _, volume := range f.Wishes {
		for _, set := range f.Wishes {
			if n.headStart(volume.Visit, set.Visit) {
				n.raced = n.raced || min(volume.Gets.Truth, set.Gets.Truth).Plausible()
				set.Gets = set.Gets.And(device.Answer{Truth: -volume.Gets.Truth, Why: cmp.Or(volume.Gets.Why, volume.Owner.String()+" takes it first")})
			}
		}
	}
}

// rivals returns the other wishes that may get the disk.
func (f *Fate) rivals(w *Wish) (rivals []*Wish) {
	for _, other := range f.Wishes {
		if other != w && other.Gets.Possible() {
			rivals = append(rivals, other)
		}
	}
	return rivals
}

// decide gives a disk its outcome.
func (n *nodeRun) decide(f *Fate) {
	if f.PV != nil {
		n.decideHeld(f)
		return
	}
	if i := slices.IndexFunc(f.Wishes, func(w *Wish) bool { return f.Name != "" && n.pvName(f, w) == f.Name }); i >= 0 {
		f.Outcome, f.Winner, f.Reason = Keep, f.Wishes[i], n.Doubt
		return
	}
	hopefuls := f.rivals(nil)
	// Of equal chances, the gravest is shown.
	slices.SortStableFunc(hopefuls, func(a, b *Wish) int {
		return cmp.Or(cmp.Compare(b.Gets.Truth, a.Gets.Truth), cmp.Compare(device.Is(b.ForceWipe), device.Is(a.ForceWipe)))
	})
	if len(hopefuls) == 0 || !hopefuls[0].Gets.Plausible() {
		f.Outcome, f.Certain, f.Reason = Skip, len(hopefuls) == 0 && !f.held.Possible(), n.skipped(f, hopefuls)
	} else {
		w := hopefuls[0]
		f.Outcome, f.Winner, f.Name = Take, w, n.pvName(f, w)
		if w.ForceWipe {
			f.Outcome = Wipe
		}
		race(hopefuls)
		f.Certain, f.Reason = w.Gets.Sure(), w.Gets.Why
		// The diskmaker takes it either way, but whether that costs data is what the reader asks.
		if f.Certain && !f.Disk.Filesystem.Known {
			f.Certain, f.Reason = false, "the hardware does not tell whether it holds a filesystem; the node's lsblk -J -O -b would settle it"
		}
	}
	// The system's disk can have no PV, whatever else is unknown.
	if n.Doubt != "" && !f.Disk.IsSystemDisk() && !strings.Contains(f.Reason, n.Doubt) {
		f.Certain, f.Reason = false, join(f.Reason, n.Doubt)
	}
}

// race leaves none of several wishes for one disk sure of it. The best comes first.
func race(hopefuls []*Wish) {
	if len(hopefuls) < 2 {
		return
	}
	first, second := hopefuls[0], hopefuls[1]
	why := first.title() + " and " + second.title() + " both ask for it, and whichever the diskmaker reaches first wins; no inventory can settle that, so let only one of them ask"
	if !second.Gets.Plausible() {
		why = second.title() + " may take it instead, since " + second.Gets.Why
	}
	why = join(why, others(hopefuls, 2))
	for _, w := range hopefuls {
		w.Gets = device.Answer{Truth: min(w.Gets.Truth, device.Likely), Why: join(why, strings.TrimPrefix(w.Gets.Why, second.Gets.Why))}
	}
}

// others completes a reason that names the first few of the wishes that may get a
// disk. It names the rest, and any that would wipe the disk though it is not the best guess.
func others(hopefuls []*Wish, named int) (reason string) {
	var rest, wiping []string
	for i, w := range hopefuls {
		if i >= named {
			rest = append(rest, w.title())
		}
		if w.ForceWipe {
			wiping = append(wiping, w.title())
		}
	}
	const few = 6
	if len(rest) > 0 {
		reason = "it may also go to " + finding.Few(rest, few)
	}
	if best := hopefuls[0]; len(wiping) > 0 && (!best.ForceWipe || !best.Gets.Plausible()) {
		reason = join(reason, "force wipe erases it if it goes to "+finding.Few(wiping, few))
	}
	return reason
}

func (w *Wish) title() string { return w.Owner.String() + " (class " + w.Class + ")" }

func (n *nodeRun) pvName(f *Fate, w *Wish) string {
	if symlink := n.Node.Symlink(f.Disk, w.Path); symlink != "" && !w.unsureName {
		return device.PVName(symlink, n.Node.Name, w.Class)
	}
	return ""
}

// skipped says why nothing takes a disk. hopefuls is the wishes that may, however unlikely that is.
func (n *nodeRun) skipped(f *Fate, hopefuls []*Wish) string {
	if len(hopefuls) > 0 {
		return join(hopefuls[0].Owner.String()+" probably does not take it: "+hopefuls[0].Gets.Why, others(hopefuls, 1))
	}
	if len(f.Wishes) > 0 {
		// A volume that lists the disk has the most to say about it.
		w := slices.MaxFunc(f.Wishes, func(a, b *Wish) int {
			return cmp.Or(cmp.Compare(a.Fits.Truth, b.Fits.Truth), cmp.Compare(len(a.Path), len(b.Path)))
		})
		verb := map[bool]string{true: " lists it, but ", false: " matches it, but "}[w.Filter == nil]
		if !w.Fits.Sure() {
			verb = " cannot take it, since "
		}
		return join(w.Owner.String()+verb+w.Gets.Why, f.held.Why)
	}
	reason := "no volume lists it"
	switch sets := slices.ContainsFunc(n.Visits, func(v *Visit) bool { return v.Filter != nil }); {
	case f.Disk.IsSystemDisk():
		reason = "it is the system's disk"
	case len(n.Visits) == 0:
		reason = "no volume or set selects this node"
	case sets:
		reason = strings.Join(f.mismatches, "; ")
	}
	return join(reason, f.held.Why)
}
