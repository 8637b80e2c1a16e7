// Package alike finds the reports of a fleet that say the same, apart from each
// cluster's own host names and disk ids.
//
// Whatever it takes for alike is shown once, so it must not let an odd one pass.
// A partition is never like a whole disk, nor /dev/sda like /dev/sdb. And where
// many clusters agree on a path, a disk's model or a host's name, one that departs
// from it is not like them.
package alike

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Item is what is reported of one cluster.
type Item struct {
	// Names is the names of the cluster and of its hosts.
	Names []string
	Parts []Part
}

// Part is one sentence or line of an Item.
type Part struct {
	Text string
	// Own is more words in Text that differ from cluster to cluster as a matter of course, such as the name of a PV.
	Own []string
	// Traits is words in Text that may differ too, but in which an exception is worth seeing, such as a disk's size.
	Traits []string
}

// Group returns the items that are alike, as indexes. Groups, and the indexes in each, keep the items' order.
func Group(items []Item) [][]int {
	names := ownNames(items)
	patterns := make([][]*pattern, len(items))
	all := make([]int, len(items))
	// Most lines are the same in every cluster.
	known := map[string]*pattern{}
	for i, item := range items {
		for _, part := range item.Parts {
			p := known[part.Text]
			if len(part.Own)+len(part.Traits) > 0 {
				p = newPattern(part, names)
			} else if p == nil {
				p = newPattern(part, names)
				known[part.Text] = p
			}
			patterns[i] = append(patterns[i], p)
		}
		all[i] = i
	}
	var groups [][]int
	for _, group := range split(all, patterns, nil) {
		groups = append(groups, split(group, patterns, usualTraits(group, patterns))...)
	}
	slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	return groups
}

// usualTraits returns the traits that more than a quarter of a group's items have.
func usualTraits(group []int, patterns [][]*pattern) map[string]bool {
	counts := map[string]int{}
	for _, i := range group {
		var traits []string
		for _, p := range patterns[i] {
			traits = append(traits, p.traits...)
		}
		slices.Sort(traits)
		for _, trait := range slices.Compact(traits) {
			counts[trait]++
		}
	}
	usual := map[string]bool{}
	for trait, count := range counts {
		usual[trait] = count > 1 && 4*count > len(group)
	}
	return usual
}

// split parts the items by their patterns, and by how many of each pattern's traits are usual.
func split(items []int, patterns [][]*pattern, usual map[string]bool) [][]int {
	var groups [][]int
	at := map[[sha256.Size]byte]int{}
	for _, i := range items {
		var fixed, loose []string
		for _, p := range patterns[i] {
			// Lists are sorted by name, so the place of a line that has a name in it means nothing.
			if p.masked {
				count := len(slices.DeleteFunc(slices.Clone(p.traits), func(trait string) bool { return !usual[trait] }))
				loose = append(loose, fmt.Sprint(p.text, " ", count))
			} else {
				fixed = append(fixed, p.text)
			}
		}
		slices.Sort(loose)
		key := sha256.Sum256([]byte(strings.Join(append(fixed, loose...), "\x00")))
		if _, known := at[key]; !known {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], i)
	}
	return groups
}
