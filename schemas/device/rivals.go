package device

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Rivals returns, for each filter, the positions of the filters that it may meet,
// in rising order and with its own among them. That spares asking [Filter.Meets]
// of every pair, where thousands of sets are told apart by size, model or vendor.
// An entry is nil if none of those fields narrows the filter's rivals down to most.
func Rivals(filters []*Filter, most int) [][]int {
	rivals := rivalsBySize(filters, most)
	for _, texts := range []func(*Filter) []string{
		func(f *Filter) []string { return f.spec.Models },
		func(f *Filter) []string { return f.spec.Vendors },
	} {
		for i, found := range rivalsByText(filters, texts, most) {
			if found != nil && (rivals[i] == nil || len(found) < len(rivals[i])) {
				rivals[i] = found
			}
		}
	}
	for i := range rivals {
		slices.Sort(rivals[i])
		rivals[i] = slices.Compact(rivals[i])
	}
	return rivals
}

// rivalsBySize sweeps over the filters from the smallest minSize up. Each meets those that begin before it ends.
func rivalsBySize(filters []*Filter, most int) [][]int {
	order := make([]int, len(filters))
	for i := range order {
		order[i] = i
	}
	minSize := func(i int) *resource.Quantity { return filters[i].spec.MinSize }
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(minSize(a).Cmp(*minSize(b)), a-b) })
	// ends has, for each place in order, the first place whose filter begins after that one ends.
	ends, ending := make([]int, len(order)), make([]int, len(order)+1)
	// narrow is the places of the filters that have few rivals.
	var narrow []int
	rivals, open := make([][]int, len(filters)), 0
	for at, i := range order {
		ends[at] = max(at+1, sort.Search(len(order), func(k int) bool { return allSmaller(filters[i], filters[order[k]]) }))
		if open -= ending[at]; open+ends[at]-at <= most {
			narrow = append(narrow, at)
			rivals[i] = slices.Clone(order[at:ends[at]])
		}
		open++
		ending[ends[at]]++
	}
	for at, i := range order {
		next, _ := slices.BinarySearch(narrow, at+1)
		for ; next < len(narrow) && narrow[next] < ends[at]; next++ {
			later := order[narrow[next]]
			rivals[later] = append(rivals[later], i)
		}
	}
	return rivals
}

// rivalsByText finds the filters of which one has a text that is part of the other's, and those that have no text.
func rivalsByText(filters []*Filter, texts func(*Filter) []string, most int) [][]int {
	var unlimited []int
	having, lengths := map[string][]int{}, map[int]bool{}
	for i, f := range filters {
		if len(texts(f)) == 0 {
			unlimited = append(unlimited, i)
		}
		for _, text := range texts(f) {
			text = strings.ToLower(text)
			having[text], lengths[len(text)] = append(having[text], i), true
		}
	}
	related := map[string][]string{}
	for text := range having {
		for length := range lengths {
			for start := 0; start+length <= len(text); start++ {
				if part := text[start : start+length]; having[part] != nil && part != text {
					related[text], related[part] = append(related[text], part), append(related[part], text)
				}
			}
		}
		related[text] = append(related[text], text)
	}
	gather := func(own []string) []int {
		lists, count := [][]int{unlimited}, len(unlimited)
		for _, text := range own {
			for _, other := range related[strings.ToLower(text)] {
				if lists, count = append(lists, having[other]), count+len(having[other]); count > most {
					return nil
				}
			}
		}
		return slices.Concat(lists...)
	}
	rivals := make([][]int, len(filters))
	for i, f := range filters {
		if len(texts(f)) > 0 {
			rivals[i] = gather(texts(f))
		}
	}
	return rivals
}
