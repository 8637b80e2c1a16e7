package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Unknown returns, sorted, the nodes that a volume or set asks for and whose disks the hardware does not tell.
func (s *Survey) Unknown() (nodes []string) {
	for _, c := range s.Coverage {
		nodes = append(nodes, s.Absent(c.Selector)...)
	}
	for _, r := range s.Reports {
		if blind(r.Node) && !r.gone && slices.ContainsFunc(r.Visits, (*Visit).mayBeServed) {
			nodes = append(nodes, r.Node.Name)
		}
	}
	return schemas.Sorted(nodes)
}

// blind reports whether no source tells the node's disks.
func blind(n *hardware.Node) bool { return len(n.Disks) == 0 && !n.Complete && !n.Ordered }

func (v *Visit) mayBeServed() bool { return v.Served.Possible() }

// unsettled reports whether better hardware would tell more of a disk that something asks for. It would not
// settle a race, whether a node recovers, or whether a program has the data on a disk open.
func (f *Fate) unsettled() bool {
	switch {
	case len(f.Wishes) == 0 || f.Faulty():
		return false
	case f.New() && !f.Disk.Filesystem.Known:
		return true
	case f.New() && f.Winner.Fits.Sure() && (f.Disk.Data() != "" || f.Blank() && !f.Winner.Served.Sure()):
		return false
	}
	return !f.Certain && !f.Race
}

// wantedBlindly reports whether something asks for a disk that has no PV, and whose contents are not known.
func (f *Fate) wantedBlindly() bool {
	return f.PV == nil && !f.Disk.Filesystem.Known && slices.ContainsFunc(f.Wishes, func(w *Wish) bool { return w.Fits.Plausible() })
}

// Gap is something that the hardware does not tell, and that keeps a disk or a node from being checked.
type Gap struct {
	// Says is a clause that names the first few of About.
	Says  string
	About []finding.Subject
	// InRows is set for a gap that a plan shows by other means than a note.
	InRows bool
	// Assumable is set for a gap that someone closes by vouching that the listed disks are blank and free.
	Assumable bool
}

// Gaps returns all that the hardware leaves open. A cluster that has no PV is no gap, and nor is a race.
func (s *Survey) Gaps() (gaps []Gap) {
	var unknown, open, unlabelled, stale, partial, unplaced, uncertain []finding.Subject
	for _, node := range s.Unknown() {
		unknown = append(unknown, finding.Subject{Node: node})
	}
	for _, c := range s.Coverage {
		if _, only := c.Selector.Named(); c.Open && !only {
			open = append(open, finding.Subject{Other: c.Owner.String()})
		}
		for i, path := range c.Paths {
			if c.Unplaced(i) {
				unplaced = append(unplaced, finding.Subject{Device: path})
			}
		}
	}
	for _, r := range s.Reports {
		node := finding.Subject{Node: r.Node.Name}
		switch {
		case r.gone:
		case r.Node.Object == nil:
			unlabelled = append(unlabelled, node)
		case slices.ContainsFunc(r.Fates, func(f *Fate) bool { return f.PV == nil && f.Name != "" && !f.New() }):
			stale = append(stale, node)
		}
		if !blind(r.Node) && slices.ContainsFunc(r.Visits, func(v *Visit) bool { return v.Filter != nil && v.mayBeServed() && !r.Node.Shows(v.Filter) }) {
			partial = append(partial, node)
		}
		for _, f := range r.Fates {
			// The node's doubt explains an uncertain outcome, but not unknown contents.
			if !blind(r.Node) && f.unsettled() && (r.Doubt == "" || f.wantedBlindly()) {
				uncertain = append(uncertain, finding.Subject{Node: r.Node.Name, Device: cmp.Or(f.Disk.Path(), f.Name)})
			}
		}
	}
	for _, gap := range []Gap{
		{"it does not tell the disks of %s", unknown, true, false},
		{"%s may select nodes that it does not cover", open, false, false},
		{"it has no Node object for %s, so the labels, taints and PVs there are not known", unlabelled, false, true},
		{"on %s a disk is mounted for a PV that it lacks, so it may lack others too", stale, false, false},
		{"on %s a set may take devices that it does not show", partial, false, false},
		{"it does not tell where %s may lead", unplaced, true, false},
		{"it does not settle what is on, or what becomes of, %s", uncertain, true, true},
	} {
		var names []string
		for _, about := range gap.About {
			names = append(names, strings.TrimPrefix(strings.TrimSuffix(about.Other+about.Device+" on "+about.Node, " on "), " on "))
		}
		if gap.Says = fmt.Sprintf(gap.Says, finding.Few(schemas.Sorted(names), 6)); len(names) > 0 {
			gaps = append(gaps, gap)
		}
	}
	for _, note := range s.Hardware.Gaps {
		gaps = append(gaps, Gap{Says: strings.TrimSuffix(note, "."), InRows: true})
	}
	return gaps
}
