package placement

import (
	"iter"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
)

// Overlap says whether two selectors share nodes.
type Overlap int

// The answers, in rising order.
const (
	// Disjoint selectors can never match one node.
	Disjoint Overlap = iota
	// Possible means that it depends on how the nodes are labelled.
	Possible
	// Certain means that one selector names nodes which the other must match too.
	Certain
)

// Nodes is a selector, prepared for comparison with others.
type Nodes struct {
	terms    []term
	sketches []sketch
	// index and sharedTerms are worked out on first use.
	index       func() termIndex
	sharedTerms func() []term
}

func fromTerms(terms []term) *Nodes {
	return &Nodes{
		terms:       terms,
		sketches:    sketchTerms(terms),
		index:       sync.OnceValue(func() termIndex { return indexTerms(terms) }),
		sharedTerms: sync.OnceValue(func() []term { return withSharedLists(joined(terms)) }),
	}
}

// Compile prepares a selector.
func Compile(selector *corev1.NodeSelector) *Nodes {
	if selector == nil {
		return fromTerms([]term{{}})
	}
	var terms []term
	for _, source := range Canonical(selector).NodeSelectorTerms {
		if t := compileTerm(source); len(t) > 0 && t.satisfiable() {
			terms = append(terms, t)
		}
	}
	return fromTerms(terms)
}

// Empty reports whether no node can match.
func (n *Nodes) Empty() bool { return len(n.terms) == 0 }

// Overlap compares two selectors.
func (n *Nodes) Overlap(other *Nodes) Overlap {
	result := Disjoint
	for _, ours := range n.terms {
		for _, theirs := range other.terms {
			if result = max(result, ours.overlap(theirs)); result == Certain {
				return Certain
			}
		}
	}
	return result
}

// Covers reports whether n provably matches every node of inner. False may
// also mean that the selectors cannot be compared.
func (n *Nodes) Covers(inner *Nodes) bool {
	return !slices.ContainsFunc(inner.terms, func(t term) bool { return !n.coversTerm(t) })
}

// coversTerm tries a term whole, and then in parts, since several terms may cover it between them.
func (n *Nodes) coversTerm(t term) bool {
	if n.index().find(t, func(i int) bool { return t.implies(n.terms[i]) }) {
		return true
	}
	for _, key := range t.keys() {
		if parts := n.tellsApart(key, t[key]); parts != nil {
			piece := maps.Clone(t)
			for piece[key] = range parts {
				if !n.coversTerm(piece) {
					return false
				}
			}
			return true
		}
	}
	return false
}

// tellsApart cuts a list into parts that n may treat differently, or returns nil if there are none.
// As a rule each value is a part. If all the lists are shared, a cut along one of n's is enough.
func (n *Nodes) tellsApart(key string, c constraint) iter.Seq[constraint] {
	if len(c.in) < 2 {
		return nil
	}
	unshared := func(t term) bool { return t[key].shared == nil && !t[key].allowsAll() }
	if c.shared == nil || slices.ContainsFunc(n.terms, unshared) {
		return func(yield func(constraint) bool) {
			for i := 0; i < len(c.in) && yield(listOf(c.in[i:i+1])); {
				i++
			}
		}
	}
	for _, t := range n.terms {
		if t[key].shared == nil {
			continue
		}
		if h := c.split(t[key]); len(h.allowed.in) > 0 && len(h.refused.in) > 0 {
			return slices.Values([]constraint{h.refused, h.allowed})
		}
	}
	return nil
}
