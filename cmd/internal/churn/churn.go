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
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/lvrender/lvrender/schemas/krm"
)

// The bounds on memory, beside those of one object's history.
const (
	// maxBytes is for the latest revisions and histories of all objects together.
	maxBytes = 64 << 20
	// maxRetired is how many objects with a cause are still reported after their history has had to go.
	maxRetired = 1000
)

// grace is how long reading goes on after an interrupt, to take in what has already been sent.
const grace = 200 * time.Millisecond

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
	piped, writer := io.Pipe()
	defer piped.Close()
	go func() {
		_, err := io.Copy(writer, stream)
		writer.CloseWithError(err)
	}()
	// An interrupt ends the stream plainly: nothing else marks the end of the last YAML document, and that revision should count.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { writer.Close() }) })()

	seen := false
	err := documents(piped, func(document any, unfinished bool) error {
		objects := 0
		err := events(document, func(e event) error {
			objects++
			e.unfinished = unfinished
			return t.observe(e)
		})
		seen = seen || err == nil && objects > 0
		return err
	})
	switch {
	case ctx.Err() != nil:
		err = nil // What was cut off is dropped, and the rest is summarised.
	case err != nil && seen:
		err = fmt.Errorf("%w; %w", err, ErrBrokenTail)
	case err == nil && !seen:
		err = errors.New("no object in the input; " + usage)
	}
	return err
}

func (t *Tracker) observe(e event) error {
	next := newRevision(e.object)
	h := t.objects[next.id]
	if h == nil {
		h = &history{id: next.id, causes: map[string]Cause{}}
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
	h.ledger.settle(t.dataChanges(h.ledger.sources))
	if err := h.add(next, e.deleted); err != nil {
		return fmt.Errorf("%s: %w", next.id, err)
	}
	h.ledger.watch(next.sources, t.dataChanges(next.sources))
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

// dataChanges returns how often the data of these ConfigMaps and Secrets has changed.
func (t *Tracker) dataChanges(sources sets.Set[krm.ID]) (changes int) {
	for id := range sources {
		if h := t.objects[id]; h != nil {
			changes += h.dataChanges
		}
	}
	return changes
}

// retire frees the history of the object that has been quiet for longest. One
// that churns is seen often, and so stays.
func (t *Tracker) retire(h *history) {
	t.recent.Remove(h.place)
	t.bytes -= h.bytes
	h.place, h.bytes = nil, 0
	h.restart()
	h.changed, h.statusChanged = h.changed.top(), h.statusChanged.top()
	if len(t.causes(h)) == 0 && h.statusWrites < busyStatus || len(t.objects)-t.recent.Len() > maxRetired {
		delete(t.objects, h.id)
		t.forgotten++
	}
}
