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
	var excluded map[string][]string
	add := func(key string, c constraint) {
		if _, ok := compiled[key]; ok && len(c.notIn) > 0 {
			if excluded == nil {
				excluded = map[string][]string{}
			}
			excluded[key] = append(excluded[key], c.notIn...)
			return
		}
		if earlier, ok := compiled[key]; ok {
			c = earlier.and(c)
		}
		compiled[key] = c
	}
	for _, requirement := range source.MatchExpressions {
		add(requirement.Key, demand(requirement))
	}
	for _, requirement := range source.MatchFields {
		add(fieldPrefix+requirement.Key, demand(requirement))
	}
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
