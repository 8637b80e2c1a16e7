package placement

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// constraint is all that a term asks of one label or field. The zero value asks nothing.
type constraint struct {
	present, absent bool
	// With listed set, the value must be among in.
	listed       bool
	in, notIn    []string
	above, below *int64
	// shared is set if many terms have this very list.
	shared *sharedList
}

// demand translates one requirement, whose values are sorted.
func demand(requirement corev1.NodeSelectorRequirement) constraint {
	switch requirement.Operator {
	case corev1.NodeSelectorOpIn:
		return listOf(requirement.Values)
	case corev1.NodeSelectorOpNotIn:
		return constraint{notIn: requirement.Values}
	case corev1.NodeSelectorOpExists:
		return constraint{present: true}
	case corev1.NodeSelectorOpDoesNotExist:
		return constraint{absent: true}
	}
	if len(requirement.Values) == 1 {
		bound, err := strconv.ParseInt(requirement.Values[0], 10, 64)
		if err == nil && requirement.Operator == corev1.NodeSelectorOpGt {
			return constraint{present: true, above: &bound}
		}
		if err == nil && requirement.Operator == corev1.NodeSelectorOpLt {
			return constraint{present: true, below: &bound}
		}
	}
	// As in the scheduler, a malformed requirement matches nothing.
	return constraint{present: true, absent: true}
}

func (c constraint) allows(value string) bool {
	if _, in := slices.BinarySearch(c.in, value); c.absent || c.listed && !in {
		return false
	}
	if _, out := slices.BinarySearch(c.notIn, value); out {
		return false
	}
	if c.above == nil && c.below == nil {
		return true
	}
	number, err := strconv.ParseInt(value, 10, 64)
	return err == nil && (c.above == nil || number > *c.above) && (c.below == nil || number < *c.below)
}

// allowsAll reports whether any value will do.
func (c constraint) allowsAll() bool {
	return !c.absent && !c.listed && len(c.notIn) == 0 && c.above == nil && c.below == nil
}

// meets reports whether a node can satisfy both.
func (c constraint) meets(other constraint) bool {
	if !c.listed && !other.listed {
		// Excluded values always leave others.
		c.notIn, other.notIn = nil, nil
	}
	return c.and(other).satisfiable()
}

// and returns the constraint that asks both.
func (c constraint) and(other constraint) constraint {
	if other.listed && (!c.listed || len(other.in) < len(c.in)) {
		c, other = other, c
	}
	switch {
	case c.listed && other.allowsAll():
		return c
	case c.sharesWith(other):
		return c.split(other).allowed
	case c.listed:
		both := listOf(nil)
		for _, value := range c.in {
			if other.allows(value) {
				both.in = append(both.in, value)
			}
		}
		return both
	}
	c.present, c.absent = c.present || other.present, c.absent || other.absent
	c.notIn = sortedSet(slices.Concat(c.notIn, other.notIn), cmp.Compare)
	if c.above == nil || other.above != nil && *other.above > *c.above {
		c.above = other.above
	}
	if c.below == nil || other.below != nil && *other.below < *c.below {
		c.below = other.below
	}
	return c
}

func (c constraint) satisfiable() bool {
	emptyRange := c.above != nil && c.below != nil && (*c.above >= *c.below || *c.above+1 == *c.below)
	return (!c.present || !c.absent) && (!c.listed || len(c.in) > 0) && !emptyRange
}

// implies reports whether every node that meets c provably meets other.
func (c constraint) implies(other constraint) bool {
	switch {
	case c.absent:
		return !other.present
	case c.sharesWith(other):
		return len(c.split(other).refused.in) == 0
	case c.listed:
		return !slices.ContainsFunc(c.in, func(value string) bool { return !other.allows(value) })
	case other.listed, other.absent, other.present && !c.present:
		return false
	case other.above != nil && (c.above == nil || *c.above < *other.above):
		return false
	case other.below != nil && (c.below == nil || *c.below > *other.below):
		return false
	}
	return !slices.ContainsFunc(other.notIn, c.allows)
}
