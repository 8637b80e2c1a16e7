// Package plans writes the plans of a cluster or a fleet.
package plans

import (
	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// Formats is those of "lvrender plan".
var Formats = report.Formats[Report]{
	{Name: "text", Write: text},
	{Name: "markdown", Write: markdown},
	{Name: "json", Write: asJSON},
	{Name: "html", Write: page},
	{Name: "csv", Write: asCSV},
}

// Report is the plans of one run. Outside a fleet it has one.
type Report struct {
	Plans []*plan.Plan
	// Failed names the clusters of a fleet that have no plan.
	Failed []string
	// Summary asks for the totals and the odd clusters, in place of every disk. Fleet is set with --each.
	Summary, Fleet bool
}

// detailed returns the plans whose disks are shown.
func (r Report) detailed() []*plan.Plan {
	if r.Summary {
		return nil
	}
	return r.Plans
}

// node is the rows of one node. In a fleet its Name begins with its cluster's.
type node struct {
	Name  string
	Disks []survey.Row
}

// nodesOf returns a plan's rows by node.
func nodesOf(p *plan.Plan) (nodes []node) {
	start := 0
	for i, d := range p.Disks {
		if end := i + 1; end == len(p.Disks) || p.Disks[end].Node != d.Node {
			nodes = append(nodes, node{prefix(p) + d.Node, p.Disks[start:end]})
			start = end
		}
	}
	return nodes
}
