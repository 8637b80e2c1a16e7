package impact

import (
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

// joining returns the bucket that has r after the requests of earlier.
func (r *request) joining(earlier *bucket) *bucket {
	if r.buckets[earlier] == nil {
		r.buckets[earlier] = &bucket{earlier: earlier, last: r}
	}
	return r.buckets[earlier]
}

// candidates returns the requests of b that may share a node with r, and whether that is all of them.
func (c *comparison) candidates(r *request, b *bucket) (found []*request, whole bool) {
	const free = 8
	switch {
	case b == nil:
		return nil, true
	case b.earlier == nil:
		return []*request{b.last}, true
	case b.neighbours == nil:
		b.prepare()
	}
	seen := map[int]bool{}
	for i := range b.neighbours.Candidates(r.nodes) {
		if seen[i] {
			continue
		}
		if len(found) >= free {
			if c.spare--; c.spare < 0 {
				return found, false
			}
		}
		found, seen[i] = append(found, b.all[i]), true
	}
	return found, true
}

func (b *bucket) prepare() {
	var nodes []*placement.Nodes
	for at := b; at != nil; at = at.earlier {
		b.all, nodes = append(b.all, at.last), append(nodes, at.last.nodes)
	}
	slices.Reverse(b.all)
	slices.Reverse(nodes)
	b.neighbours = placement.NewNeighbours(nodes)
}
