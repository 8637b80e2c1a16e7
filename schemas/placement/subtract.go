package placement

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// This file treats selectors as sets of nodes, and intersects and subtracts them.
//
// A selector matches a node if any of its terms does, and a term matches if all of
// its constraints hold, one for each label. What is left when one term is taken
// from another is seldom a single term, so it is kept as several, called pieces:
//
//	zone in (a, b)   minus   zone=a and gpu
//	leaves           zone=b,   or   zone=a and no gpu

// mostPieces is how many pieces one term may be cut into. Each subtraction can
// multiply their number, so beyond this Minus gives up and keeps the whole term.
const mostPieces = 128

// And returns the nodes that both match.
func (n *Nodes) And(other *Nodes) *Nodes {
	if other.Covers(n) {
		return n
	}
	var terms []term
	for _, ours := range n.terms {
		for _, theirs := range other.sharedTerms() {
			both := maps.Clone(ours)
			for key, c := range theirs {
				both[key] = ours[key].and(c)
			}
			if both.satisfiable() {
				terms = append(terms, both)
			}
		}
	}
	return fromTerms(terms)
}

// Minus returns the nodes of n that none of the others matches.
//
// It errs on one side only. Every node that is left is in rest, but where the
// selectors are too tangled to subtract, rest also has nodes that the others match.
//
// sure is true if rest has a value that n asks for by name: hosts a and b minus
// host a surely leaves b. It is false if only the cluster's labels can tell whether
// any node is left: host a minus role=db leaves a only if a lacks that role.
func (n *Nodes) Minus(others ...*Nodes) (rest *Nodes, sure bool) {
	var removed, left []term
	for _, other := range others {
		removed = append(removed, other.terms...)
	}
	all := fromTerms(joined(removed))
	for _, t := range joined(n.terms) {
		if all.coversTerm(t) {
			continue
		}
		pieces := []piece{{t, true}}
		for _, taken := range all.terms {
			var next []piece
			for _, p := range pieces {
				next = append(next, p.minus(taken)...)
			}
			if pieces = next; len(pieces) > mostPieces {
				pieces = []piece{{t, false}}
				break
			}
		}
		for _, p := range pieces {
			left, sure = append(left, p.term), sure || p.sure
		}
	}
	return fromTerms(left), sure
}

// joined merges the terms that ask only for some values of one key: "host a, or
// host b" becomes "host in (a, b)". The nodes are the same, in far fewer terms.
func joined(terms []term) []term {
	var others []term
	byKey := map[string][]term{}
	for _, t := range terms {
		if keys := t.keys(); len(keys) == 1 && t[keys[0]].listed {
			byKey[keys[0]] = append(byKey[keys[0]], t)
		} else {
			others = append(others, t)
		}
	}
	var lists []term
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		list := byKey[key][0]
		if len(byKey[key]) > 1 {
			var values []string
			for _, t := range byKey[key] {
				values = append(values, t[key].in...)
			}
			list = term{key: listOf(sortedSet(values, cmp.Compare))}
		}
		lists = append(lists, list)
	}
	return append(lists, others...)
}

// piece is a part of a term that a subtraction has left.
type piece struct {
	term
	// sure is true while every cut has only crossed values off a list that the term
	// had. A cut that adds a condition, such as "no gpu", may leave a piece with no node.
	sure bool
}

// minus returns the parts of p that taken does not match.
//
// It goes through taken's keys one by one. The nodes that fail taken's constraint
// on a key are outside it, and become a piece. Those that meet the constraint go on
// to the next key. What is left at the end meets all of taken, and is dropped.
func (p piece) minus(taken term) []piece {
	if p.overlap(taken) == Disjoint {
		return []piece{p}
	}
	// The keys whose values p lists go first. A host that taken does not name then
	// becomes one sure piece, and not one doubtful piece for each of the other keys.
	unlisted := func(key string) bool { return !p.term[key].listed }
	keys := append(slices.DeleteFunc(taken.keys(), unlisted), slices.DeleteFunc(taken.keys(), func(key string) bool { return !unlisted(key) })...)
	var outside []piece
	inside := maps.Clone(p.term)
	for _, key := range keys {
		ours := inside[key]
		if ours.implies(taken[key]) {
			continue
		}
		for _, c := range ours.minus(taken[key]) {
			part := maps.Clone(inside)
			part[key] = c
			outside = append(outside, piece{part, p.sure && ours.listed})
		}
		inside[key], p.sure = ours.and(taken[key]), p.sure && ours.listed
	}
	return outside
}

// minus returns the ways for a label to meet c and fail other, each as a constraint.
func (c constraint) minus(other constraint) []constraint {
	// opposites is the ways to fail other.
	var opposites []constraint
	switch {
	case c.listed:
		return []constraint{c.split(other).refused}
	case other.listed:
		opposites = []constraint{{notIn: other.in}}
	case other.absent:
		opposites = []constraint{{present: true}}
	case (other.above != nil || other.below != nil) && c.above == nil && c.below == nil:
		// A value that is not a number fails Gt and Lt too. No constraint can say that, so all of c is kept.
		return []constraint{c}
	default:
		// The label has an excluded value, is missing, or is too small or too large.
		opposites = []constraint{listOf(other.notIn)}
		if other.present {
			opposites = append(opposites, constraint{absent: true})
		}
		if other.above != nil {
			opposites = append(opposites, constraint{present: true, below: new(min(*other.above, math.MaxInt64-1) + 1)})
		}
		if other.below != nil {
			opposites = append(opposites, constraint{present: true, above: new(max(*other.below, math.MinInt64+1) - 1)})
		}
	}
	var parts []constraint
	for _, opposite := range opposites {
		if part := c.and(opposite); part.satisfiable() {
			parts = append(parts, part)
		}
	}
	return parts
}
