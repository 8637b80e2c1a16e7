package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Union returns a selector for exactly the nodes that any of the selectors matches.
//
// A change to it restarts every pod, so it is reduced until nothing changes:
// terms that another covers are dropped, and terms that differ only in one
// label's In values are merged. The steps and their order decide the bytes of
// a pod template, and so are frozen.
func Union(selectors ...*corev1.NodeSelector) *corev1.NodeSelector {
	if len(selectors) == 0 || slices.Contains(selectors, nil) {
		return nil
	}
	union := &corev1.NodeSelector{}
	for _, selector := range selectors {
		union.NodeSelectorTerms = append(union.NodeSelectorTerms, selector.NodeSelectorTerms...)
	}
	for {
		union = Canonical(union)
		before := len(union.NodeSelectorTerms)
		union.NodeSelectorTerms = merge(dropCovered(union.NodeSelectorTerms))
		if len(union.NodeSelectorTerms) == before {
			return union
		}
	}
}

// dropCovered drops each term that one other term covers. Of two that cover
// each other, the first stays.
func dropCovered(sources []corev1.NodeSelectorTerm) []corev1.NodeSelectorTerm {
	terms := make([]term, len(sources))
	for i, source := range sources {
		terms[i] = compileTerm(source)
	}
	index := indexTerms(terms)
	var kept []corev1.NodeSelectorTerm
	for i, t := range terms {
		// Every term covers one that matches no node, but a selector needs one term.
		covered := !t.satisfiable() || index.find(t, func(j int) bool {
			return j != i && terms[j].satisfiable() && t.implies(terms[j]) && (j < i || !terms[j].implies(t))
		})
		if !covered {
			kept = append(kept, sources[i])
		}
	}
	if len(kept) == 0 {
		return sources[:min(1, len(sources))]
	}
	return kept
}

// merge joins terms that differ only in one label's In values, label by label.
// It leaves matchFields alone, where the API server allows a single value.
func merge(terms []corev1.NodeSelectorTerm) []corev1.NodeSelectorTerm {
	byLabel := map[string][]int{}
	for i, t := range terms {
		for at, requirement := range t.MatchExpressions {
			if soleIn(t, requirement.Key) == at {
				byLabel[requirement.Key] = append(byLabel[requirement.Key], i)
			}
		}
	}
	absorbed := make([]bool, len(terms))
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		byRest := map[string]*[]string{}
		for _, i := range byLabel[label] {
			if absorbed[i] {
				continue
			}
			at := soleIn(terms[i], label)
			values, rest := &terms[i].MatchExpressions[at].Values, signature(terms[i], at)
			if first, ok := byRest[rest]; ok {
				*first, absorbed[i] = append(*first, *values...), true
			} else {
				byRest[rest] = values
			}
		}
		for _, values := range byRest {
			*values = sortedSet(*values, cmp.Compare)
		}
	}
	var merged []corev1.NodeSelectorTerm
	for i, t := range terms {
		if !absorbed[i] {
			merged = append(merged, t)
		}
	}
	return merged
}

// soleIn returns the position of the term's only In requirement on a label, or -1.
func soleIn(t corev1.NodeSelectorTerm, label string) int {
	lists := func(r corev1.NodeSelectorRequirement) bool {
		return r.Key == label && r.Operator == corev1.NodeSelectorOpIn
	}
	at := slices.IndexFunc(t.MatchExpressions, lists)
	if slices.ContainsFunc(t.MatchExpressions[at+1:], lists) {
		return -1
	}
	return at
}

// signature identifies a term without one of its expressions.
func signature(t corev1.NodeSelectorTerm, without int) string {
	return fmt.Sprintf("%q%q%q", t.MatchExpressions[:without], t.MatchExpressions[without+1:], t.MatchFields)
}
