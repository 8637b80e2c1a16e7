package placement

import (
	"maps"
	"sync"
)

// sharedList marks a list of values that many terms have in common. A diskmaker
// may be placed on thousands of hosts by name, and [Nodes.And] gives that list to
// the term of every volume. The terms share the list, and what is known about it,
// so that the work does not grow with the number of hosts times that of volumes.
type sharedList struct {
	// splits has the halves of this list, by the *sharedList that it was split by.
	splits sync.Map
}

// halves is the values of a list that a constraint allows, and those that it does not.
type halves struct{ allowed, refused constraint }

// listOf returns the constraint that a key has one of the values, which are sorted.
func listOf(values []string) constraint { return constraint{present: true, listed: true, in: values} }

func (c constraint) asShared() constraint {
	c.shared = &sharedList{}
	return c
}

// withSharedLists replaces each term by a copy whose lists are marked as shared.
func withSharedLists(terms []term) []term {
	for i, t := range terms {
		terms[i] = maps.Clone(t)
		for key, c := range t {
			if c.listed {
				terms[i][key] = c.asShared()
			}
		}
	}
	return terms
}

// sharesWith reports whether both are shared lists.
func (c constraint) sharesWith(other constraint) bool { return c.shared != nil && other.shared != nil }

// split parts the values that c lists by whether other allows them. Two shared lists are compared only once.
func (c constraint) split(other constraint) halves {
	if c.sharesWith(other) {
		if known, ok := c.shared.splits.Load(other.shared); ok {
			return known.(halves)
		}
	}
	h := halves{listOf(nil), listOf(nil)}
	for _, value := range c.in {
		if other.allows(value) {
			h.allowed.in = append(h.allowed.in, value)
		} else {
			h.refused.in = append(h.refused.in, value)
		}
	}
	if c.sharesWith(other) {
		h = halves{h.allowed.asShared(), h.refused.asShared()}
		c.shared.splits.Store(other.shared, h)
	}
	return h
}
