package survey

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// admit answers, for each wish, whether the diskmaker accepts the disk. Limits and races come later.
func (r *Report) admit() {
	for _, f := range r.Fates {
		if len(f.Wishes) == 0 {
			continue
		}
		unheld := device.Answer{Truth: f.held.Not(), Why: f.held.Why}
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
			if w.Filter == nil {
				w.Gets = w.Gets.And(r.nameIsFree(f.Disk))
			}
		}
	}
}

// nameIsFree answers whether a volume can have a disk with no by-id link. It cannot if a volume's PV on the node
// records the disk's kernel name, though that record is never updated and may be of another disk.
func (r *Report) nameIsFree(d *device.Disk) device.Answer {
	if d.Name == "" || device.IsByID(d.Path()) {
		return device.Answer{Truth: device.Yes}
	}
	i := slices.IndexFunc(r.Node.PVs, func(pv *hardware.PV) bool {
		return pv.KernelName() == d.Name && pv.OwnerID().Kind == schemas.VolumeKind
	})
	if i < 0 {
		return device.Answer{Truth: device.Yes}
	}
	why := "it has no by-id link, and the PV " + r.Node.PVs[i].Name + " records its kernel name"
	if r.Node.Target(d, "") == "" {
		return device.Answer{Truth: device.Likely, Why: "the diskmaker refuses it if " + why + device.AskLinks}
	}
	return device.Answer{Truth: device.No, Why: why}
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
func (r *Report) decide(f *Fate) {
	if f.PV != nil {
		r.decideHeld(f)
		return
	}
	if i := slices.IndexFunc(f.Wishes, func(w *Wish) bool { return f.Name != "" && r.pvName(f, w) == f.Name }); i >= 0 {
		f.Outcome, f.Winner = Keep, f.Wishes[i]
		return
	}
	hopefuls := f.rivals(nil)
	// Of equal chances, the gravest is shown.
	slices.SortStableFunc(hopefuls, func(a, b *Wish) int {
		return cmp.Or(cmp.Compare(b.Gets.Truth, a.Gets.Truth), cmp.Compare(device.Is(b.ForceWipe), device.Is(a.ForceWipe)))
	})
	if len(hopefuls) == 0 || !hopefuls[0].Gets.Plausible() {
		f.Outcome, f.Certain, f.Reason = Skip, len(hopefuls) == 0 && f.held.Certain(), r.skipped(f, hopefuls)
	} else {
		w := hopefuls[0]
		f.Outcome, f.Winner, f.Name = Take, w, r.pvName(f, w)
		if w.ForceWipe {
			f.Outcome = Wipe
		}
		f.Race = len(hopefuls) > 1 && hopefuls[1].Gets.Sure()
		race(hopefuls)
		f.Certain, f.Reason = w.Gets.Sure(), w.Gets.Why
		// The diskmaker takes it either way, but whether that costs data is what the reader asks.
		if f.Certain && !f.Disk.Filesystem.Known {
			f.Certain, f.Reason = false, "the hardware does not tell whether it holds a filesystem"+device.AskLsblk
		}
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

func (r *Report) pvName(f *Fate, w *Wish) string {
	if target := r.Node.Target(f.Disk, w.Path); target != "" && !w.unsureName {
		return device.PVName(path.Base(target), r.Node.Name, w.Class)
	}
	return ""
}

// skipped says why nothing takes a disk. hopefuls is the wishes that may, however unlikely that is.
func (r *Report) skipped(f *Fate, hopefuls []*Wish) string {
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
		return w.Owner.String() + verb + join(w.Gets.Why, f.held.Why)
	}
	switch {
	case f.Disk.IsSystemDisk():
		return join("it is the system's disk", f.held.Why)
	case len(r.Visits) == 0:
		return join("no volume or set selects this node", f.held.Why)
	}
	const mostSets = 4
	var mismatches []string
	for _, v := range r.Visits {
		if v.Filter != nil && len(mismatches) == mostSets {
			return join(join(mismatches...), "no other set matches it", f.held.Why)
		} else if v.Filter != nil {
			mismatches = append(mismatches, v.Owner.String()+": "+v.Filter.Matches(f.Disk).Why)
		}
	}
	return join(cmp.Or(join(mismatches...), "no volume lists it"), f.held.Why)
}
