package impact

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/placement"
)

// gap is nodes that a request reaches and others do not.
type gap struct {
	nodes *placement.Nodes
	sure  bool
	// taints, if set, narrows nodes to those with one of these taints.
	taints string
}

func (g *gap) String() string {
	if g.taints == "" {
		return g.nodes.String()
	}
	return g.nodes.String() + ", if tainted " + g.taints
}

func (g *gap) cause() cause {
	if g.taints == "" {
		return byLabels
	}
	return byTaints
}

// gapFinder finds gaps, and remembers them.
type gapFinder struct {
	gaps   map[pair][]*gap
	taints map[[2]*survey.Diskmaker]string
	// spare is how many requests may still be looked at beyond the first few of each
	// search. It bounds the work when thousands of selectors all may overlap.
	spare int
}

func newGapFinder() gapFinder {
	return gapFinder{gaps: map[pair][]*gap{}, taints: map[[2]*survey.Diskmaker]string{}, spare: 500_000}
}

// candidates returns the requests of l that may share a node with r, and whether that is all of them.
func (f *gapFinder) candidates(r *request, l *bucket) (found []*request, whole bool) {
	const free = 8
	for other := range l.near(r) {
		if len(found) >= free {
			if f.spare--; f.spare < 0 {
				return found, false
			}
		}
		found = append(found, other)
	}
	return found, true
}

// beyond returns where r reaches and no request of l does: first by labels, then by taints.
func (f *gapFinder) beyond(r *request, l *bucket) []*gap {
	gaps, known := f.gaps[pair{r, l}]
	if !known {
		others, whole := f.candidates(r, l)
		gaps = f.subtract(r, others, whole)
		f.gaps[pair{r, l}] = gaps
	}
	return gaps
}

func (f *gapFinder) subtract(r *request, others []*request, whole bool) []*gap {
	var gaps []*gap
	var taints string
	var covered []*placement.Nodes
	for _, other := range others {
		covered = append(covered, other.nodes)
		if beyond := f.taintsBeyond(r.Diskmaker, other.Diskmaker); beyond != "" && r.nodes.Overlap(other.nodes) != placement.Disjoint {
			taints = cmp.Or(taints, beyond)
		}
	}
	if !slices.ContainsFunc(covered, func(nodes *placement.Nodes) bool { return nodes.Covers(r.nodes) }) {
		if rest, sure := r.nodes.Minus(covered...); !rest.Empty() {
			gaps = append(gaps, &gap{nodes: rest, sure: sure && whole})
		}
	}
	if taints != "" {
		gaps = append(gaps, &gap{nodes: r.nodes, taints: taints})
	}
	return gaps
}

func (f *gapFinder) taintsBeyond(d, other *survey.Diskmaker) string {
	key := [2]*survey.Diskmaker{d, other}
	if _, known := f.taints[key]; !known {
		f.taints[key] = few(d.TaintsBeyond(other))
	}
	return f.taints[key]
}

// groups gathers a request's paths by what happens to them, in the order of first mention.
type groups[K comparable] struct {
	keys  []K
	paths map[K][]string
}

func (g *groups[K]) add(key K, path string) {
	if g.paths == nil {
		g.paths = map[K][]string{}
	}
	if _, known := g.paths[key]; !known {
		g.keys = append(g.keys, key)
	}
	g.paths[key] = append(g.paths[key], path)
}
