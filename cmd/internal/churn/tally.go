package churn

import (
	"cmp"
	"slices"
)

const (
	maxTallied = 128 // fields whose changes are counted
	maxShown   = 5   // of which the summary names
)

// tally counts the changes of an object's fields, the last changed at the end.
type tally []Field

// add counts one change. A newcomer displaces the field that has changed least,
// so a count may be too low but is never too high.
func (t tally) add(path string) tally {
	field := Field{Path: path}
	if i := slices.IndexFunc(t, func(f Field) bool { return f.Path == path }); i >= 0 {
		field = t[i]
		t = slices.Delete(t, i, i+1)
	} else if len(t) == maxTallied {
		i = slices.Index(t, slices.MinFunc(t, func(a, b Field) int { return cmp.Compare(a.Updates, b.Updates) }))
		t = slices.Delete(t, i, i+1)
	}
	field.Updates++
	return append(t, field)
}

// top returns a copy of the most changed fields.
func (t tally) top() []Field {
	sorted := slices.SortedFunc(slices.Values(t), func(a, b Field) int {
		return cmp.Or(cmp.Compare(b.Updates, a.Updates), cmp.Compare(a.Path, b.Path))
	})
	return slices.Clone(sorted[:min(len(sorted), maxShown)])
}
