package impact

import (
	"iter"
	"slices"

	"github.com/lvrender/lvrender/schemas/placement"
)

// bucket is the requests under one key of an index. Keys with the same requests
// share one, so that a volume with a thousand paths is compared once. nil is none.
type bucket struct {
	earlier *bucket
	last    *request

	all        []*request
	neighbours *placement.Neighbours
}

// index files requests by key. The zero value is ready.
type index[K comparable] struct {
	of     map[K]*bucket
	shared map[pair]*bucket
}

type pair struct {
	request *request
	bucket  *bucket
}

func (x *index[K]) add(key K, r *request) {
	if x.of == nil {
		x.of, x.shared = map[K]*bucket{}, map[pair]*bucket{}
	}
	step := pair{r, x.of[key]}
	if x.shared[step] == nil {
		x.shared[step] = &bucket{earlier: step.bucket, last: r}
	}
	x.of[key] = x.shared[step]
}

// near yields, once each, the requests that may share a node with r.
func (l *bucket) near(r *request) iter.Seq[*request] {
	return func(yield func(*request) bool) {
		if l == nil {
			return
		}
		if l.earlier == nil {
			yield(l.last)
			return
		}
		l.prepare()
		seen := map[int]bool{}
		for i := range l.neighbours.Candidates(r.nodes) {
			if !seen[i] && !yield(l.all[i]) {
				return
			}
			seen[i] = true
		}
	}
}

func (l *bucket) prepare() {
	if l.neighbours != nil {
		return
	}
	for at := l; at != nil; at = at.earlier {
		l.all = append(l.all, at.last)
	}
	slices.Reverse(l.all)
	nodes := make([]*placement.Nodes, len(l.all))
	for i, r := range l.all {
		nodes[i] = r.nodes
	}
	l.neighbours = placement.NewNeighbours(nodes)
}
