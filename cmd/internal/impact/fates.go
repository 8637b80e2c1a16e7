package impact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/schemas/krm"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// This file compares the fates that package survey gives the two sides.

// plan is the fates of one input on one hardware.
type plan struct {
	*survey.Survey
	fates map[subject]*survey.Fate
}

// subject tells a PV, or else a disk, in any survey of the cluster.
type subject struct{ node, pv, disk string }

// subjects returns what a fate is about: its PV, its disk, or both.
func subjects(r *survey.Report, f *survey.Fate) (all []subject) {
	if f.PV != nil {
		all = append(all, subject{node: r.Node.Name, pv: f.PV.Name})
	}
	if wwn, _ := f.Disk.Identity(); !f.Unseen && !f.Apart {
		all = append(all, subject{node: r.Node.Name, disk: fmt.Sprintln(f.Disk.Path(), wwn, f.Disk.OwnSerial(), f.Disk.Size)})
	}
	return all
}

func newPlan(s *survey.Survey) *plan {
	p := &plan{s, map[subject]*survey.Fate{}}
	for r, f := range p.all {
		for _, about := range subjects(r, f) {
			p.fates[about] = f
		}
	}
	return p
}

func (p *plan) all(yield func(*survey.Report, *survey.Fate) bool) {
	for _, r := range p.Reports {
		for _, f := range r.Fates {
			if !yield(r, f) {
				return
			}
		}
	}
}

// nothing is the fate of what a plan does not have.
var nothing = &survey.Fate{Asked: device.Answer{Truth: device.No}}

// find returns the plan's fate for what another plan's fate is about.
func (p *plan) find(r *survey.Report, f *survey.Fate) *survey.Fate {
	for _, about := range subjects(r, f) {
		if own := p.fates[about]; own != nil {
			return own
		}
	}
	return nothing
}

// plans is the old input on the old hardware, the new on the new, and between them the old input on the new hardware.
type plans struct{ before, between, after *plan }

// survey takes the new hardware for both sides if the old side has none.
func (c *comparison) survey(then, now *hardware.Hardware) plans {
	empty := newPlan(&survey.Survey{})
	if now == nil {
		return plans{empty, empty, empty}
	}
	between := newPlan(c.before.Survey(now))
	p := plans{between, between, newPlan(c.after.Survey(now))}
	if len(c.before.objects) == 0 {
		// A side that holds nothing has no plan, though a survey would call all its PVs stranded.
		p.before = empty
	} else if then != nil && then != now {
		p.before = newPlan(c.before.Survey(then))
	}
	return p
}

// faults tells of the PVs that the hardware newly shows as lost or broken, and of the lost ones that the change gives up.
func (c *comparison) faults() (found []Consequence) {
	var others []string
	lost := map[krm.ID][]hit{}
	for r, f := range c.plans.after.all {
		switch isNew := c.plans.before.find(r, f).Outcome != f.Outcome; {
		// If the path leads to another disk, deleting the claim would erase that. lint has the steps.
		case dead(f) && f.Astray == nil && !f.PV.Foreign() && (isNew || c.plans.between.find(r, f).Asked.SurerThan(f.Asked.Truth)):
			lost[f.PV.OwnerID()] = append(lost[f.PV.OwnerID()], hit{Row: survey.Describe(r, f), fate: f})
		case f.Faulty() && isNew:
			others = append(others, f.PV.Name+" on "+r.Node.Name+" as "+either(f.Certain, "", "perhaps ")+string(f.Outcome))
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(lost), func(a, b krm.ID) int { return cmp.Compare(a.String()+a.Namespace, b.String()+b.Namespace) }) {
		found = append(found, retireLost.on(id, Consequence{Certain: true, hits: lost[id],
			Message: fmt.Sprintf("The hardware shows that %s has lost %s.", id, counted(lost[id], "disk"))}))
	}
	if len(others) > 0 {
		found = append(found, Consequence{Certain: true, Message: "The hardware now shows " + few(others) + ".", advice: advice{do: "Run lvrender lint for the remedy."}})
	}
	return found
}
