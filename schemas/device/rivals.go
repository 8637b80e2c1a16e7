package device

import (
	"slices"
	"sort"
	"strings"
)

// Rivals returns, for each filter, the positions of the filters that it may meet,
// in rising order and with its own among them. That spares asking [Filter.Meets]
// of every pair, where thousands of sets are told apart by size, model or vendor.
// An entry is nil if none of those fields narrows the filter's rivals down to most.
func Rivals(filters []*Filter, most int) [][]int {
	rivals := make([][]int, len(filters))
	models := withinText(filters, func(f *Filter) []string { return f.spec.Models }, most)
	vendors := withinText(filters, func(f *Filter) []string { return f.spec.Vendors }, most)
	// In each field, two filters meet only if one lies within the other.
	for _, within := range [][][]int{withinSize(filters), models, vendors} {
		// wide is the filters that have too many within them, and so count as rivals of all.
		var wide []int
		found := make([][]int, len(filters))
		for i, others := range within {
			if len(others) > most {
				wide = append(wide, i)
				continue
			}
			for _, j := range others {
				found[i], found[j] = append(found[i], j), append(found[j], i)
			}
		}
		for i := 0; i < len(filters) && len(wide) <= most; i++ {
			all := slices.Compact(slices.Sorted(slices.Values(append(found[i], wide...))))
			if len(within[i]) <= most && len(all) <= most && (rivals[i] == nil || len(all) < len(rivals[i])) {
				rivals[i] = all
			}
		}
	}
	return rivals
}

// withinSize returns, for each filter, itself and those that begin between its minSize and its maxSize.
func withinSize(filters []*Filter) [][]int {
	order, within := make([]int, len(filters)), make([][]int, len(filters))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return filters[a].spec.MinSize.Cmp(*filters[b].spec.MinSize) })
	for at, i := range order {
		end := sort.Search(len(order), func(k int) bool { return allSmaller(filters[i], filters[order[k]]) })
		within[i] = order[at:max(at+1, end)]
	}
	return within
}

// withinText returns, for each filter, those that have a part of one of its texts. It stops at more than most.
// A filter with no text matches as one with the empty text does, which is a part of any.
func withinText(filters []*Filter, field func(*Filter) []string, most int) [][]int {
	having, lengths := map[string][]int{}, map[int]bool{}
	for i, f := range filters {
		texts := field(f)
		if len(texts) == 0 {
			texts = []string{""}
		}
		for _, text := range texts {
			text = strings.ToLower(text)
			having[text], lengths[len(text)] = append(having[text], i), true
		}
	}
	within := make([][]int, len(filters))
	for text, owners := range having {
		parts := map[string]bool{}
		for length := range lengths {
			for start := 0; start+length <= len(text); start++ {
				parts[text[start:start+length]] = true
			}
		}
		for part := range parts {
			for _, i := range owners {
				within[i] = append(within[i], having[part][:min(len(having[part]), most+1-len(within[i]))]...)
			}
		}
	}
	return within
}
