package churn

import (
	"fmt"
	"hash/fnv"
	"slices"
)

// How far back one field is remembered.
const (
	maxValues  = 32
	maxWriters = 8
)

// field is the past of one field of an object.
type field struct {
	// values holds fingerprints, so that a large or secret value is not kept.
	values []uint64
	// writers is the managers that have set the field, and writer the last of them.
	writers   []string
	writer    string
	changedAt int
	// movedAt is the first update that did nothing but change the order of lists, this one among them.
	movedAt int
}

// returns records a change, and reports whether the field had its new value before.
func (f *field) returns(c change) bool {
	f.values = remember(f.values, fingerprint(c.from), maxValues)
	return slices.Contains(f.values, fingerprint(c.to))
}

// turn records who made a change to a field that had these owners. When the
// writer takes back a field that it had lost, turn returns it and its rival.
// One handover, as in a migration, is no fight.
func (f *field) turn(owners []string, writer string) []string {
	for _, owner := range owners {
		f.writers = remember(f.writers, owner, maxWriters)
	}
	if len(owners) == 1 && f.writer == "" {
		f.writer = owners[0]
	}
	rival, returning := f.writer, slices.Contains(f.writers, writer)
	if f.writer = writer; writer == "" {
		return nil
	}
	f.writers = remember(f.writers, writer, maxWriters)
	if returning && rival != "" && rival != writer {
		return []string{rival, writer}
	}
	return nil
}

// remember moves item to the end of past, and drops the oldest beyond limit.
func remember[T comparable](past []T, item T, limit int) []T {
	past = slices.DeleteFunc(past, func(old T) bool { return old == item })
	if len(past) == limit {
		past = slices.Delete(past, 0, 1)
	}
	return append(past, item)
}

func fingerprint(value any) uint64 {
	sum := fnv.New64a()
	fmt.Fprintf(sum, "%#v", value) // fmt sorts the keys of a map.
	return sum.Sum64()
}
