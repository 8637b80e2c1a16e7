package impact

import (
	"cmp"
	"fmt"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// This file compares the fates that package survey gives the two sides.

// Shift is a disk or PV whose fate changes. An outcome is "" on a side that does not have it.
type Shift struct {
	Node, Disk                 string
	Before, After              survey.Outcome
	PV, Claim, Class, Capacity string
}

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

func (c *comparison) survey(then, now *hardware.Hardware) {
	between := newPlan(c.before.Survey(now))
	c.plans = &plans{between, between, newPlan(c.after.Survey(now))}
	if len(c.before.objects) == 0 {
		// A side that holds nothing has no plan, though a survey would call all its PVs stranded.
		c.plans.before = newPlan(&survey.Survey{Hardware: now})
	} else if then != now {
		c.plans.before = newPlan(c.before.Survey(then))
	}
}

// shifts leaves out the disks that nothing takes on either side.
func (p *plans) shifts() (all []Shift) {
	add := func(r *survey.Report, f, was, is *survey.Fate) {
		d := survey.Describe(r, f)
		if cmp.Or(was.Outcome, survey.Skip) != cmp.Or(is.Outcome, survey.Skip) || was.New() && was.Winner.Class != is.Winner.Class {
			all = append(all, Shift{d.Node, d.Name(), was.Outcome, is.Outcome, d.PV, d.Claim, d.Class, d.Capacity})
		}
	}
	for r, f := range p.after.all {
		add(r, f, p.before.find(r, f), f)
	}
	for r, f := range p.before.all {
		if p.after.find(r, f) == nothing {
			add(r, f, f, nothing)
		}
	}
	return all
}

// faults tells of the PVs that the hardware newly shows as lost or broken.
func (c *comparison) faults() []Consequence {
	var clauses []string
	for _, s := range c.shifts {
		if s.After == survey.Lost || s.After == survey.Broken {
			clauses = append(clauses, s.PV+" on "+s.Node+" as "+string(s.After))
		}
	}
	if len(clauses) == 0 {
		return nil
	}
	return []Consequence{{Certain: true, Message: "The hardware now shows " + few(clauses) + ".", Advice: "Run lvrender lint for the remedy."}}
}
