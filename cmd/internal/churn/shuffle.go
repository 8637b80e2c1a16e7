package churn

import (
	"fmt"
	"slices"
)

// onlyMoves reports whether the two values hold the same items in another order.
func (c change) onlyMoves() bool { return equal(unordered(c.from), unordered(c.to)) }

// unordered returns a value with each list, at any depth, replaced by a fingerprint that its order does not affect.
func unordered(value any) any {
	switch typed := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(typed))
		for key, field := range typed {
			if field != nil {
				fields[key] = unordered(field)
			}
		}
		return fields
	case []any:
		items := make([]uint64, len(typed))
		for i, item := range typed {
			items[i] = fingerprint(unordered(item))
		}
		slices.Sort(items)
		return fingerprint(items)
	case []string: // The order of a list whose items have keys.
		return fmt.Sprint(slices.Sorted(slices.Values(typed)))
	default:
		return value
	}
}

// ofMarks reports whether the field is among the annotations or labels, of the object or of a template in it.
func (c change) ofMarks() bool {
	for i := range c.path {
		if c.path[i:].under([]string{"metadata", "annotations"}) || c.path[i:].under([]string{"metadata", "labels"}) {
			return true
		}
	}
	return false
}

// shuffle takes the changes of substance in an update. The order of these lists
// counts, so moving one once is a real change, and only the second time makes a cause.
func (h *history) shuffle(substance []change) {
	// A writer may stamp each update with a time or a counter, which is no reason for a list to move.
	moved := slices.DeleteFunc(slices.Clone(substance), change.ofMarks)
	if slices.ContainsFunc(moved, func(c change) bool { return !c.onlyMoves() }) {
		return
	}
	var again []string
	for _, c := range moved {
		if f := h.field(c); f.movedAt == 0 {
			f.movedAt = h.updates
		} else {
			again = append(again, c.path.String())
			// The update that first moved it has turned out to be a shuffle too.
			if h.uncounted[f.movedAt] {
				delete(h.uncounted, f.movedAt)
				h.record(Shuffled, again, nil)
			}
		}
	}
	h.record(Shuffled, again, nil)
	if len(moved) > 0 && len(again) == 0 && len(h.uncounted) < maxFields {
		h.uncounted[h.updates] = true
	}
}
