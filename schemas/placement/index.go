package placement

import "slices"

// termIndex finds the terms that a given term may imply, without trying all. Each
// term is filed under something that any term which implies it must also have.
type termIndex map[anchor][]int

// anchor is what a term is filed under. The zero value is for terms that ask nothing.
type anchor struct {
	key, value string
	kind       anchorKind
}

type anchorKind int

const (
	// anyConstraint is for a term that asks anything of the key.
	anyConstraint anchorKind = iota
	// listedValue and excludedValue are for one that has the value under In, or under NotIn.
	listedValue
	excludedValue
	// anyExclusion has all the terms that are filed under an excludedValue of the key.
	anyExclusion
)

// indexTerms files each term under the anchors that the fewest others share.
func indexTerms(terms []term) termIndex {
	crowd := map[anchor]int{}
	for _, t := range terms {
		for key, c := range t {
			for _, a := range anchors(key, c) {
				crowd[a]++
			}
			for _, value := range c.notIn {
				crowd[anchor{key, value, excludedValue}]++
			}
		}
	}
	index := termIndex{}
	for i, t := range terms {
		for _, a := range rarest(t, crowd) {
			index[a] = append(index[a], i)
		}
	}
	return index
}

func rarest(t term, crowd map[anchor]int) []anchor {
	var best, bestExcluded []anchor
	var least, leastExcluded int
	for key, c := range t {
		candidate, size := anchors(key, c), 0
		for _, a := range candidate {
			size = max(size, crowd[a])
		}
		if best == nil || size < least {
			best, least = candidate, size
		}
		for _, value := range c.notIn {
			if a := (anchor{key, value, excludedValue}); bestExcluded == nil || crowd[a] < leastExcluded {
				bestExcluded, leastExcluded = []anchor{a, {key: key, kind: anyExclusion}}, crowd[a]
			}
		}
	}
	switch {
	case best == nil:
		return []anchor{{}}
	// An excluded value narrows only the search for a term that excludes values too, so it must be rarer to be better.
	case bestExcluded != nil && leastExcluded < least:
		return bestExcluded
	}
	return best
}

// anchors has each value of a list. A shared list tells no terms apart, so it counts as any other constraint.
func anchors(key string, c constraint) []anchor {
	if !c.listed || c.shared != nil {
		return []anchor{{key: key, kind: anyConstraint}}
	}
	listed := make([]anchor, len(c.in))
	for i, value := range c.in {
		listed[i] = anchor{key, value, listedValue}
	}
	return listed
}

// find reports whether accept holds for one of the terms that a satisfiable t may imply.
func (index termIndex) find(t term, accept func(position int) bool) bool {
	under := func(a anchor) bool { return slices.ContainsFunc(index[a], accept) }
	for key, c := range t {
		if under(anchor{key: key, kind: anyConstraint}) || c.listed && under(anchor{key, c.in[0], listedValue}) {
			return true
		}
		// These rule out values that they do not name. Any other constraint implies a NotIn only by having its values.
		if c.listed || c.absent || c.above != nil || c.below != nil {
			if under(anchor{key: key, kind: anyExclusion}) {
				return true
			}
		} else if slices.ContainsFunc(c.notIn, func(value string) bool { return under(anchor{key, value, excludedValue}) }) {
			return true
		}
	}
	return under(anchor{})
}
