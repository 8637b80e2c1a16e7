package churn

import (
	"bytes"
	"container/list"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/schemas/krm"
)

// The bounds on one object's history.
const (
	maxFields = 512 // fields whose past is remembered
	maxNamed  = 32  // fields, and managers, that one cause names
)

// history is what is known of one object.
type history struct {
	id                           krm.ID
	revisions, updates, rollouts int
	causes                       map[string]*Cause
	last                         *revision
	fields                       map[string]*field
	changed                      tally
	ledger                       ledger
	// uncounted holds the updates that only moved lists which had not moved before.
	uncounted map[int]bool
	// statusWrites counts the revisions that changed only the status, and statusChanged their fields.
	statusWrites  int
	statusChanged tally
	// data outlives a restart: an immutable Secret changes by being created again.
	data        string
	dataChanges int

	// The Tracker's accounts.
	place *list.Element
	bytes int
	// stream numbers the input in which the object was last seen.
	stream int
}

// restart keeps the counts, and forgets what the next revision would be compared with.
func (h *history) restart() { h.last, h.fields, h.uncounted = nil, map[string]*field{}, map[int]bool{} }

func (h *history) add(next *revision, deleted bool) error {
	h.revisions++
	if h.data != "" && h.data != next.data {
		h.dataChanges++
	}
	h.data = next.data
	last := h.last
	switch {
	case deleted || next.ending:
		// On the way out finalizers return to their first value, which is no flip-flop.
		h.restart()
		return nil
	case last == nil, last.uid != next.uid && last.uid != "" && next.uid != "":
		h.restart()
		h.last = next
		return nil
	}
	h.last = next
	if bytes.Equal(last.content, next.content) {
		h.statusWrite(last, next)
		return nil
	}
	return h.update(last, next)
}

func (h *history) update(last, next *revision) error {
	from, to := last.forms(), next.forms()
	if len(changes(nil, from.written, to.written)) == 0 {
		h.statusWrite(last, next) // Outside the status, only a null came or went.
		return nil
	}
	writers, err := newAttribution(last.managed, next.managed)
	if err != nil {
		return err
	}
	h.updates++
	// A controller compares stored templates, in which order counts and defaults are filled.
	stored := changes(nil, from.defaulted, to.defaulted)
	if next.template != nil && slices.ContainsFunc(stored, func(c change) bool { return c.path.under(next.template) }) {
		h.rollouts++
	}
	substance := slices.DeleteFunc(changes(nil, from.normal, to.normal), func(c change) bool { return c.assigned(h.id) })
	// A hash uses up a change of data even when it comes with a real change.
	var unexplained []string
	for _, c := range substance {
		name := c.path.String()
		h.changed = h.changed.add(name)
		if c.ofHash() && !h.ledger.explains(name) {
			unexplained = append(unexplained, name)
		}
	}
	if !slices.ContainsFunc(substance, func(c change) bool { return !c.ofHash() }) {
		h.record(HashOnly, h.ledger.wait(unexplained), nil)
		for name, found := range needless(h.id, from, to) {
			h.record(name, paths(found), nil)
		}
	}
	if len(h.fields) >= maxFields {
		maps.DeleteFunc(h.fields, func(_ string, f *field) bool { return f.changedAt < h.updates-1 })
	}
	h.shuffle(substance)
	h.record(FlipFlop, paths(slices.DeleteFunc(substance, func(c change) bool { return !h.field(c).returns(c) })), nil)
	var contested []change
	var managers []string
	for _, c := range stored {
		if pair := h.field(c).turn(writers.of(c)); pair != nil {
			contested, managers = append(contested, c), append(managers, pair...)
		}
	}
	h.record(TwoWriters, paths(contested), managers)
	return nil
}

// field returns the past of a changed field, which is blank when there is no room for it.
func (h *history) field(c change) *field {
	name := c.path.String()
	f := h.fields[name]
	if f == nil {
		f = &field{}
		if len(h.fields) < maxFields {
			h.fields[name] = f
		}
	}
	f.changedAt = h.updates
	return f
}

// concluded returns the causes as they are if no more data changes, and leaves h as it is.
func (h *history) concluded() map[string]*Cause {
	end := history{causes: map[string]*Cause{}}
	for name, cause := range h.causes {
		own := *cause
		own.Fields, own.Managers = slices.Clone(cause.Fields), slices.Clone(cause.Managers)
		end.causes[name] = &own
	}
	for _, hashes := range h.ledger.waiting {
		end.record(HashOnly, hashes, nil)
	}
	return end.causes
}

func (h *history) record(name string, fields, managers []string) {
	if len(fields) == 0 {
		return
	}
	cause := h.causes[name]
	if cause == nil {
		cause = &Cause{Name: name, Remedy: explanations[name].remedy}
		h.causes[name] = cause
	}
	cause.Updates++
	for _, field := range fields {
		cause.Fields = mention(cause.Fields, field)
	}
	for _, manager := range managers {
		cause.Managers = mention(cause.Managers, manager)
	}
}

// mention adds a name to a sorted list, while there is room.
func mention(names []string, name string) []string {
	if i, found := slices.BinarySearch(names, name); !found && len(names) < maxNamed {
		return slices.Insert(names, i, name)
	}
	return names
}

// size estimates the memory that the history holds.
func (h *history) size() int {
	const perObject, perField, perCause, perName = 1 << 10, 512, 4 << 10, 256
	size := perObject + perField*len(h.fields) + perCause*len(h.causes) + perName*(len(h.changed)+len(h.statusChanged)+len(h.uncounted)+h.ledger.entries())
	if h.last != nil {
		size += len(h.last.content) + len(h.last.status) + len(h.last.managed)
	}
	return size
}
