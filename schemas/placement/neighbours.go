package placement

import (
	"iter"
	"slices"
)

// Neighbours finds the selectors that may overlap a given one. With one host
// to a selector that takes constant time, where trying every pair would not
// scale to a large cluster.
type Neighbours struct {
	all []*Nodes
	// pivot is the key with the most distinct listed values, as a rule the hostname.
	pivot   string
	byValue map[string][]int
	// loose is the selectors with a term that lists no value of the pivot.
	loose     []int
	looseOnes *Neighbours
}

// NewNeighbours indexes the selectors.
func NewNeighbours(all []*Nodes) *Neighbours {
	n := &Neighbours{all: all, pivot: pivot(all), byValue: map[string][]int{}}
	var loose []*Nodes
	for i, nodes := range all {
		values, ok := nodes.values(n.pivot)
		for _, value := range values {
			n.byValue[value] = append(n.byValue[value], i)
		}
		if !ok {
			n.loose, loose = append(n.loose, i), append(loose, nodes)
		}
	}
	// Index the rest again while that pays: a fleet may pick some hosts by label and others by name.
	if len(loose) > 1 && len(loose) < len(all)*3/4 {
		n.looseOnes = NewNeighbours(loose)
	}
	return n
}

// Of yields the position of every selector that overlaps nodes, and how. A
// position may come more than once.
func (n *Neighbours) Of(nodes *Nodes) iter.Seq2[int, Overlap] {
	return func(yield func(int, Overlap) bool) {
		for i := range n.Candidates(nodes) {
			if overlap := nodes.Overlap(n.all[i]); overlap != Disjoint && !yield(i, overlap) {
				return
			}
		}
	}
}

// Candidates is Of without the comparison, for callers with a cheaper test to try first.
func (n *Neighbours) Candidates(nodes *Nodes) iter.Seq[int] {
	return func(yield func(int) bool) {
		values, ok := nodes.values(n.pivot)
		for _, value := range values {
			for _, i := range n.byValue[value] {
				if !yield(i) {
					return
				}
			}
		}
		for i := 0; !ok && len(n.loose) < len(n.all) && i < len(n.all); i++ {
			if _, isLoose := slices.BinarySearch(n.loose, i); !isLoose && !yield(i) {
				return
			}
		}
		if n.looseOnes == nil {
			slices.Values(n.loose)(yield)
			return
		}
		for i := range n.looseOnes.Candidates(nodes) {
			if !yield(n.loose[i]) {
				return
			}
		}
	}
}

// values returns the values of a key that the selector allows, if every term has a list of its own for it.
func (n *Nodes) values(key string) (values []string, ok bool) {
	for _, t := range n.terms {
		if !t[key].listed || t[key].shared != nil {
			return nil, false
		}
		values = append(values, t[key].in...)
	}
	return values, true
}

func pivot(all []*Nodes) string {
	seen, distinct := map[anchor]bool{}, map[string]int{}
	for _, nodes := range all {
		for _, t := range nodes.terms {
			for key, c := range t {
				for _, a := range anchors(key, c) {
					if a.kind == listedValue && !seen[a] {
						seen[a] = true
						distinct[key]++
					}
				}
			}
		}
	}
	var best string
	for key, count := range distinct {
		if count > distinct[best] || count == distinct[best] && key < best {
			best = key
		}
	}
	return best
}
