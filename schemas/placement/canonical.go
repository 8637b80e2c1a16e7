// Package placement reasons about node selectors and tolerations without a cluster.
//
// A nil selector means every node. The functions expect selectors that the API
// server would accept, and never change their arguments.
package placement

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Canonical returns the selector with its terms, requirements and values sorted and free of repeats.
func Canonical(selector *corev1.NodeSelector) *corev1.NodeSelector {
	if selector == nil {
		return nil
	}
	terms := make([]corev1.NodeSelectorTerm, len(selector.NodeSelectorTerms))
	for i, term := range selector.NodeSelectorTerms {
		terms[i] = corev1.NodeSelectorTerm{
			MatchExpressions: canonicalRequirements(term.MatchExpressions),
			MatchFields:      canonicalRequirements(term.MatchFields),
		}
	}
	return &corev1.NodeSelector{NodeSelectorTerms: sortedSet(terms, compareTerms)}
}

// Tolerations returns the lists pooled, defaulted and free of repeats. The
// longest-lasting come first, because eviction uses the first that matches.
func Tolerations(lists ...[]corev1.Toleration) []corev1.Toleration {
	pool := slices.Concat(lists...)
	for i := range pool {
		pool[i].Operator = cmp.Or(pool[i].Operator, corev1.TolerationOpEqual)
		if lifetime(pool[i]) == 0 {
			// A negative number of seconds means the same as zero.
			pool[i].TolerationSeconds = new(int64)
		}
	}
	return sortedSet(pool, func(a, b corev1.Toleration) int {
		return cmp.Or(cmp.Compare(lifetime(b), lifetime(a)), cmp.Compare(a.Key, b.Key),
			cmp.Compare(a.Operator, b.Operator), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Effect, b.Effect))
	})
}

// lifetime ranks "for ever" above every number of seconds, the largest included.
func lifetime(toleration corev1.Toleration) uint64 {
	if toleration.TolerationSeconds == nil {
		return math.MaxUint64
	}
	return uint64(max(*toleration.TolerationSeconds, 0))
}

func canonicalRequirements(requirements []corev1.NodeSelectorRequirement) []corev1.NodeSelectorRequirement {
	sorted := slices.Clone(requirements)
	for i := range sorted {
		sorted[i].Values = sortedSet(slices.Clone(sorted[i].Values), cmp.Compare)
	}
	return sortedSet(sorted, compareRequirements)
}

func compareRequirements(a, b corev1.NodeSelectorRequirement) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Operator, b.Operator), slices.Compare(a.Values, b.Values))
}

func compareTerms(a, b corev1.NodeSelectorTerm) int {
	return cmp.Or(slices.CompareFunc(a.MatchFields, b.MatchFields, compareRequirements),
		slices.CompareFunc(a.MatchExpressions, b.MatchExpressions, compareRequirements))
}

// sortedSet sorts items in place and drops repeats. An empty result is nil.
func sortedSet[T any](items []T, compare func(a, b T) int) []T {
	if len(items) == 0 {
		return nil
	}
	slices.SortFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}
