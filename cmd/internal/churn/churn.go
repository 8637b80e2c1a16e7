// Package churn explains why objects keep changing, from a stream of their revisions.
//
// It compares revisions in the forms that normalize gives them, so a change
// counts as needless exactly when normalize would have prevented it.
package churn

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lvrender/lvrender/schemas/krm"
)

// The bounds on memory, beside those of one object's history.
const (
	// maxBytes is for the latest revisions and histories of all objects together.
	maxBytes = 64 << 20
	// maxRetired is how many objects with a cause are still reported after their history has had to go.
	maxRetired = 1000
)

// ErrBrokenTail marks an error of Read that came after good revisions. The
// Tracker has those, and can be summarised or given another stream.
var ErrBrokenTail = errors.New("the summary leaves out this document and any after it")

// Tracker follows objects through their revisions. The zero value is ready.
// It is not safe for concurrent use.
type Tracker struct {
	objects map[krm.ID]*history
	// recent holds the histories that have a revision, the last seen in front.
	recent    list.List
	bytes     int
	forgotten int
	streams   int
}

// Read takes in the output of "kubectl get" in JSON or YAML: objects, Lists or
// watch events. It returns at the end of the stream, or soon after ctx is done,
// which is no error; a read that is blocked then is left behind.
func (t *Tracker) Read(ctx context.Context, stream io.Reader) error {
	t.streams++
	seen := 0
	err := documents(&interruptible{ctx: ctx, source: stream}, func(document any, unfinished bool) error {
		objects := 0
		err := events(document, func(e event) error {
			objects++
			e.unfinished = unfinished
			return t.observe(e)
		})
		if err == nil {
			seen += objects
		}
		return err
	})
	switch interrupted := ctx.Err() != nil; {
	case errors.Is(err, errInterrupted), errors.Is(err, errTruncated) && interrupted:
		err = nil // What was cut off is dropped, and the rest is summarised.
	case err != nil && seen > 0:
		err = fmt.Errorf("%w; %w", err, ErrBrokenTail)
	case err == nil && seen == 0 && !interrupted:
		err = errors.New("no object in the input; " + usage)
	}
	return err
}

func (t *Tracker) observe(e event) error {
	next := newRevision(e.object)
	h := t.objects[next.id]
	if h == nil {
		h = &history{id: next.id, causes: map[string]*Cause{}}
		if t.objects == nil {
			t.objects = map[krm.ID]*history{}
		}
		t.objects[next.id] = h
	}
	// Half a YAML document is often still YAML. Taken for whole, it would seem to remove fields.
	if e.unfinished && h.stream == t.streams && h.last != nil && len(next.content) < len(h.last.content) {
		return errTruncated
	}
	h.stream = t.streams
	h.ledger.settle(t.dataChanges)
	if err := h.add(next, e.deleted); err != nil {
		return fmt.Errorf("%s: %w", next.id, err)
	}
	h.ledger.watch(next.sources, t.dataChanges)
	if h.place == nil {
		h.place = t.recent.PushFront(h)
	}
	t.recent.MoveToFront(h.place)
	t.bytes -= h.bytes
	h.bytes = h.size()
	t.bytes += h.bytes
	for t.bytes > maxBytes && t.recent.Len() > 1 {
		t.retire(t.recent.Back().Value.(*history))
	}
	return nil
}

// dataChanges returns how often the data of a ConfigMap or Secret has changed.
func (t *Tracker) dataChanges(id krm.ID) int {
	if h := t.objects[id]; h != nil {
		return h.dataChanges
	}
	return 0
}

// retire frees the history of the object that has been quiet for longest. One
// that churns is seen often, and so stays.
func (t *Tracker) retire(h *history) {
	t.recent.Remove(h.place)
	t.bytes -= h.bytes
	h.place, h.bytes = nil, 0
	h.restart()
	h.ledger.settle(t.dataChanges)
	h.causes, h.changed, h.ledger = h.concluded(), h.changed.top(), ledger{}
	h.statusChanged = h.statusChanged.top()
	if len(h.causes) == 0 && h.statusWrites < busyStatus || len(t.objects)-t.recent.Len() > maxRetired {
		delete(t.objects, h.id)
		t.forgotten++
	}
}
