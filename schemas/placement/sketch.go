package placement

import "hash/maphash"

// sketch is a term in a few machine words, each a set of hashes. Comparing two can prove
// that one term does not lie within the other, which for thousands of terms spares most pairs.
type sketch struct {
	// keys has those of which the term asks anything, and excluding those with a NotIn.
	keys, excluding uint64
	// excluded has the values under NotIn, and bounded the keys whose constraints rule out values without naming them.
	excluded, bounded uint64
}

var sketchSeed = maphash.MakeSeed()

func bit(text string) uint64 { return 1 << (maphash.String(sketchSeed, text) % 64) }

func sketchTerms(terms []term) []sketch {
	sketches := make([]sketch, len(terms))
	for i, t := range terms {
		sketches[i] = sketchOf(t)
	}
	return sketches
}

func sketchOf(t term) (s sketch) {
	for key, c := range t {
		if c.present || !c.allowsAll() {
			s.keys |= bit(key)
		}
		if c.listed || c.absent || c.above != nil || c.below != nil {
			s.bounded |= bit(key)
			continue
		}
		for _, value := range c.notIn {
			s.excluding, s.excluded = s.excluding|bit(key), s.excluded|bit(value)
		}
	}
	return s
}

func (s sketch) mayBeWithin(outer sketch) bool {
	return outer.keys&^s.keys == 0 && (outer.excluded&^s.excluded == 0 || outer.excluding&s.bounded != 0)
}

// MayBeCertain is false only if [Nodes.Overlap] is not Certain, and is much faster.
func (n *Nodes) MayBeCertain(other *Nodes) bool {
	for _, ours := range n.sketches {
		for _, theirs := range other.sketches {
			if ours.mayBeWithin(theirs) || theirs.mayBeWithin(ours) {
				return true
			}
		}
	}
	return false
}
