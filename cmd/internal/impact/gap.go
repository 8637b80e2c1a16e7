package impact

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/placement"
)

// gap is nodes that a request reaches and others do not.
type gap struct {
	// nodes describes them. They are all of within, unless taints are the cause.
	nodes  string
	within *placement.Nodes
	sure   bool
	cause  cause
}

// beyond returns where r reaches and no request of b does: first by labels, then by taints.
func (c *comparison) beyond(r *request, b *bucket) []gap {
	others, whole := c.candidates(r, b)
	return c.subtract(r, others, whole)
}

func (c *comparison) subtract(r *request, others []*request, whole bool) []gap {
	var gaps []gap
	var taints string
	var covered []*placement.Nodes
	for _, other := range others {
		covered = append(covered, other.nodes)
		if beyond := c.taintsBeyond(r.Diskmaker, other.Diskmaker); beyond != "" && r.nodes.Overlap(other.nodes) != placement.Disjoint {
			taints = cmp.Or(taints, beyond)
		}
	}
	if !slices.ContainsFunc(covered, func(nodes *placement.Nodes) bool { return nodes.Covers(r.nodes) }) {
		if rest, sure := r.nodes.Minus(covered...); !rest.Empty() {
			gaps = append(gaps, gap{rest.String(), rest, sure && whole, byLabels})
		}
	}
	if taints != "" {
		gaps = append(gaps, gap{r.where() + ", if tainted " + taints, r.nodes, false, byTaints})
	}
	return gaps
}

func (c *comparison) taintsBeyond(d, other *survey.Diskmaker) string {
	key := [2]*survey.Diskmaker{d, other}
	if _, known := c.taints[key]; !known {
		c.taints[key] = few(d.TaintsBeyond(other))
	}
	return c.taints[key]
}
