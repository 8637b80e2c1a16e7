package survey

import (
	"fmt"
	"slices"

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
		if blind(r.Node) && slices.ContainsFunc(r.Visits, (*Visit).mayBeServed) {
			nodes = append(nodes, r.Node.Name)
		}
	}
	return schemas.Sorted(nodes)
}

// blind reports whether no source tells the node's disks.
func blind(n *hardware.Node) bool { return len(n.Disks) == 0 && !n.Complete && !n.Ordered }

func (v *Visit) mayBeServed() bool { return v.Served.Possible() }

// Gaps says, in whole sentences, what the hardware leaves open on the nodes that it has, and whether there may be others.
func (s *Survey) Gaps() []string {
	var open, unlabelled, partial, stale, raced []string
	for _, c := range s.Coverage {
		if _, only := c.Selector.Named(); c.Open && !only {
			open = append(open, c.Owner.String())
		}
	}
	for _, r := range s.Reports {
		if r.raced {
			raced = append(raced, r.Node.Name)
		}
		if r.Node.Object == nil {
			unlabelled = append(unlabelled, r.Node.Name)
		} else if r.Doubt != "" {
			stale = append(stale, r.Node.Name)
		}
		if !blind(r.Node) && slices.ContainsFunc(r.Visits, func(v *Visit) bool { return v.Filter != nil && v.mayBeServed() && !r.Node.Shows(v.Filter) }) {
			partial = append(partial, r.Node.Name)
		}
	}
	gaps := slices.Clone(s.Hardware.Notes)
	for _, gap := range []struct {
		names    []string
		sentence string
	}{
		{schemas.Sorted(open), "%s may also select nodes that the hardware does not cover" + askCluster},
		{unlabelled, "The hardware has no Node object for %s, so the labels, taints and PVs there are not known" + askCluster},
		{stale, "On %s, a disk is mounted for a PV that the hardware lacks, so it may lack others too" + askCluster},
		{s.sharedByNodes(), "The WWN of %s is also that of a disk in use on another node. If it is one disk, as on a SAN, two PVs would write to it"},
		{raced, "On %s, a set matches a disk that a volume lists. The volume gets it, since a new set waits a minute, but a set that has been running there can win"},
		{partial, "On %s, a set may take devices that the hardware does not show; the node's lsblk -J -O -b would settle it"},
	} {
		if len(gap.names) > 0 {
			gaps = append(gaps, fmt.Sprintf(gap.sentence+".", finding.Few(gap.names, 6)))
		}
	}
	return gaps
}
