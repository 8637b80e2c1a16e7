package impact

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// proof is how far the hardware shows that a consequence of the selectors happens to no further disk.
type proof struct {
	// cleared is the nodes for which it shows that, and open those of which it tells too little.
	cleared, open []string
	// beyond is whether it may happen on nodes that the hardware does not have.
	beyond bool
	// unseen is what the old side asks for and the hardware lacks, which shows the hardware to be of another time.
	unseen []string
	// dead is whether all the devices that it speaks of are proved to be gone.
	dead bool
	// relisted is whether each of them leads to a PV that the new side asks for by another path.
	relisted bool
}

func (p proof) whole() bool { return len(p.open)+len(p.unseen) == 0 && !p.beyond }

// names reports whether a wish may be for one of the consequence's devices.
func (found *Consequence) names(w *survey.Wish) bool {
	return w != nil && (w.Filter != nil || !w.Fits.Sure() || slices.Contains(found.Devices, w.Path))
}

// byNode reports whether the consequence follows from where its request is served, and not from which disks that asks for.
func (found *Consequence) byNode() bool { return found.cause == byLabels || found.cause == byTaints }

func (c *comparison) prove(found *Consequence) (p proof) {
	plan, settled := c.plans.after, c.takesNoOther
	if found.Impact == Strand {
		plan, settled = c.plans.between, c.strandsNoOther
	}
	coverage := plan.Coverage[slices.IndexFunc(plan.Coverage, func(c *survey.Coverage) bool { return c.Request == found.request.Request })]
	_, only := coverage.Selector.Hosts()
	p.open, p.beyond = plan.Absent(coverage.Selector), coverage.Open && !only
	for _, r := range plan.Reports {
		switch concerned := slices.ContainsFunc(r.Visits, func(v *survey.Visit) bool { return v.Request == coverage.Request && v.Served.Possible() }); {
		case !concerned && !slices.ContainsFunc(r.Fates, func(f *survey.Fate) bool { return found.Impact == Strand && f.PV != nil && found.request.Owns(f.PV) }):
		case r.Doubt == "" && settled(found, r):
			p.cleared = append(p.cleared, r.Node.Name)
		default:
			p.open = append(p.open, r.Node.Name)
		}
	}
	if found.Impact != Strand {
		return p
	}
	if c.account(found, &p); found.byNode() {
		// The disks of a node that stays do not matter, but a listed disk that no node has may be on one that the hardware lacks.
		p.unseen = slices.DeleteFunc(p.unseen, func(path string) bool {
			at := slices.Index(coverage.Paths, path)
			return len(p.cleared)+len(p.open) > 0 && (at < 0 || coverage.Exists[at].Possible())
		})
	}
	return p
}

// takesNoOther reports whether the new side's report settles all that a request gets on a node.
func (c *comparison) takesNoOther(found *Consequence, r *survey.Report) bool {
	if found.cause == byTaints && len(r.Node.Object.Spec.Taints) == 0 {
		return true
	}
	return (found.request.Filter == nil || r.Node.Shows(found.request.Filter)) && !slices.ContainsFunc(found.Devices, func(path string) bool {
		_, exists := r.Node.Resolve(path)
		return !exists.Certain()
	}) && !slices.ContainsFunc(r.Fates, func(f *survey.Fate) bool {
		w := f.Wish(found.request.Request)
		return found.names(w) && !w.Gets.Certain() && !f.Race
	})
}

// strandsNoOther reports whether the new side is proved to keep, or to give up, each PV that an old request may have on a node.
func (c *comparison) strandsNoOther(found *Consequence, r *survey.Report) bool {
	old, node := found.request.Request, r.Node
	for _, was := range r.Fates {
		is, w := c.plans.after.find(r, was), was.Wish(old)
		switch asks := c.asks(is, old); {
		case dead(is) || asks.Sure():
		case found.names(w) && c.mayOwn(r, was, w):
			if asks.Possible() {
				return false
			}
		case was.PV != nil && old.Owns(was.PV) && w == nil && (found.byNode() || was.Faulty()):
			// The old side does not reach its own PV, so the labels or links may have changed since that side was in force.
			return false
		}
	}
	if found.byNode() && slices.ContainsFunc(c.plans.after.Reports, func(now *survey.Report) bool { return now.Node == node && serves(now, old) }) {
		return true
	}
	return node.Complete || node.Ordered && (old.Filter == nil || node.Shows(old.Filter))
}

// account looks for each device that the old side gives up, or for any disk of a set, in either side's hardware.
func (c *comparison) account(found *Consequence, p *proof) {
	old := found.request.Request
	// gone has each path that was found. unnamed counts the lost PVs that do not record the path which led to their disks.
	gone, kept, unnamed := map[string]bool{}, map[string]bool{}, 0
	for _, plan := range slices.Compact([]*plan{c.plans.before, c.plans.between}) {
		for r, f := range plan.all {
			switch w, is := f.Wish(old), c.plans.after.find(r, f); {
			case w != nil && w.Fits.Plausible():
				// A PV that was retired since has left the hardware with its disk.
				earlier, seen := gone[w.Path]
				gone[w.Path] = (earlier || !seen) && (dead(is) || is == nothing && f.PV != nil && c.plans.after.Hardware.HasPVs())
				kept[w.Path] = kept[w.Path] || plan == c.plans.between && f.PV != nil && w.Fits.Sure() && is.Asked.Sure()
			case plan == c.plans.between && dead(f) && old.Owns(f.PV):
				unnamed++
			}
		}
	}
	// Those PVs account for the paths that lead nowhere only if there is one for each, since any of them may be a path that stays.
	for _, path := range old.Paths {
		if _, seen := gone[path]; !seen && !device.IsByID(path) {
			unnamed--
		}
	}
	paths := found.Devices
	if old.Filter != nil {
		paths = []string{""}
	}
	p.dead, p.relisted = old.Filter == nil, old.Filter == nil
	for _, path := range paths {
		isGone, seen := gone[path]
		if !seen && !device.IsByID(path) && old.Filter == nil && unnamed >= 0 {
			isGone = true
		} else if !seen {
			p.unseen = append(p.unseen, cmp.Or(path, "any disk that the old side matches"))
		}
		p.dead, p.relisted = p.dead && isGone, p.relisted && kept[path]
	}
}
