package placement

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// term is a selector term as one constraint per key. An empty one is every node.
type term map[string]constraint

// fieldPrefix keeps matchFields keys apart from labels, which cannot have a space.
const fieldPrefix = "field "

// compileTerm takes a canonical term.
func compileTerm(source corev1.NodeSelectorTerm) term {
	compiled := make(term, len(source.MatchExpressions)+len(source.MatchFields))
	// matchFields takes one value to a requirement, so a term may have thousands of NotIn. They are pooled first.
	excluded := map[string][]string{}
	add := func(prefix string, requirements []corev1.NodeSelectorRequirement) {
		for _, r := range requirements {
			if key := prefix + r.Key; r.Operator == corev1.NodeSelectorOpNotIn {
				excluded[key] = append(excluded[key], r.Values...)
			} else {
				compiled[key] = compiled[key].and(demand(r))
			}
		}
	}
	add("", source.MatchExpressions)
	add(fieldPrefix, source.MatchFields)
	for key, values := range excluded {
		compiled[key] = compiled[key].and(constraint{notIn: sortedSet(values, cmp.Compare)})
	}
	return compiled
}

func (t term) keys() []string { return slices.Sorted(maps.Keys(t)) }

func (t term) satisfiable() bool {
	for _, c := range t {
		if !c.satisfiable() {
			return false
		}
	}
	return true
}

// implies reports whether every node of t provably is a node of other.
func (t term) implies(other term) bool {
	for key, c := range other {
		if !t[key].implies(c) {
			return false
		}
	}
	return true
}

// overlap takes satisfiable terms. It is Certain when one of them, cut down to
// the listed values that the other allows, lies wholly within the other: the
// user has then named nodes that both select.
func (t term) overlap(other term) Overlap {
	within := func(inner, outer term) bool {
		for key, c := range outer {
			if !inner[key].listed && !inner[key].implies(c) {
				return false
			}
		}
		return true
	}
	for key, c := range t {
		if theirs, ok := other[key]; ok && !c.meets(theirs) {
			return Disjoint
		}
	}
	if within(t, other) || within(other, t) {
		return Certain
	}
	return Possible
}
