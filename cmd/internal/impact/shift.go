package impact

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// Shift is a disk or PV whose fate changes, or that a consequence speaks of. An outcome is "" on a side that does not have it.
type Shift struct {
	Node   string         `json:"node"`
	Disk   string         `json:"disk"`
	Before survey.Outcome `json:"before"`
	After  survey.Outcome `json:"after"`
	// Certain is whether After is.
	Certain   bool  `json:"certain"`
	SizeBytes int64 `json:"sizeBytes"`
	// Data is the signature on the disk, such as "xfs", if one is known.
	Data  string `json:"data"`
	Class string `json:"class"`
	PV    string `json:"pv"`
	Claim string `json:"claim"`
}

// Gravity is lowest for what a reviewer most needs to see: by outcome, and then the disks that have a claim or data.
func (s Shift) Gravity() int {
	order := []survey.Outcome{survey.Wipe, survey.Strand, survey.Broken, survey.Lost, survey.Take, survey.Keep, survey.Skip, ""}
	gravity := 2 * slices.Index(order, s.After)
	if s.Claim == "" && s.Data == "" {
		gravity++
	}
	return gravity
}

// shifts has every disk of the consequences, so that a table of them agrees with those. It leaves out the disks that nothing takes on either side.
func (p *plans) shifts(consequences []Consequence) (all []Shift) {
	told := map[*survey.Fate][]survey.Row{}
	add := func(f *survey.Fate, d survey.Row) {
		if !slices.ContainsFunc(told[f], func(other survey.Row) bool { return other.Outcome == d.Outcome && other.Class == d.Class }) {
			told[f] = append(told[f], d)
		}
	}
	for _, found := range consequences {
		for _, h := range found.hits {
			add(h.fate, h.Row)
		}
	}
	shift := func(d survey.Row, was, is survey.Outcome) Shift {
		return Shift{d.Node, d.Name(), was, is, d.Certain || is == "", d.SizeBytes, d.Data(), d.Class, d.PV, d.Claim}
	}
	for r, f := range p.after.all {
		was := p.before.find(r, f)
		if moves(was, f) && (len(told[f]) == 0 || f.Faulty()) {
			add(f, survey.Describe(r, f))
		}
		for _, d := range told[f] {
			all = append(all, shift(d, was.Outcome, d.Outcome))
		}
	}
	for r, f := range p.before.all {
		if p.after.find(r, f) == nothing && moves(f, nothing) {
			all = append(all, shift(survey.Describe(r, f), f.Outcome, ""))
		}
	}
	slices.SortStableFunc(all, func(a, b Shift) int { return a.Gravity() - b.Gravity() })
	return all
}

func moves(was, is *survey.Fate) bool {
	return cmp.Or(was.Outcome, survey.Skip) != cmp.Or(is.Outcome, survey.Skip) || was.New() && was.Winner.Class != is.Winner.Class
}

// Capacity is that of one class on both sides. As in a plan, it counts the disks that are taken, wiped or kept.
type Capacity struct {
	Class  string `json:"class"`
	Before int64  `json:"beforeBytes"`
	After  int64  `json:"afterBytes"`
	// Certain is false if the outcome or the size of a disk that it counts is not.
	Certain bool `json:"certain"`
}

// capacity returns the classes whose capacity changes, by name.
func (p *plans) capacity() (changed []Capacity) {
	bytes, doubted := map[string][2]int64{}, map[string]bool{}
	for side, plan := range []*plan{p.before, p.after} {
		for r, f := range plan.all {
			if !f.New() && f.Outcome != survey.Keep {
				continue
			}
			d := survey.Describe(r, f)
			sums, size := bytes[d.Class], f.Bytes()
			sums[side] += size
			bytes[d.Class], doubted[d.Class] = sums, doubted[d.Class] || size == 0 || !f.Certain
		}
	}
	for _, class := range slices.Sorted(maps.Keys(bytes)) {
		if sums := bytes[class]; sums[0] != sums[1] {
			changed = append(changed, Capacity{class, sums[0], sums[1], !doubted[class]})
		}
	}
	return changed
}
