package churn

import (
	"context"
	"errors"
	"io"
	"time"
)

// grace is how long reading goes on after an interrupt, to take in what has already been sent.
const grace = 200 * time.Millisecond

// errInterrupted ends a stream that was still flowing, so that its last document may be half of one.
var errInterrupted = errors.New("interrupted")

// interruptible ends a stream when ctx is done. A stream that has gone quiet
// gets a plain EOF: nothing marks the end of a YAML document but the next one,
// and the last revision should count.
type interruptible struct {
	ctx      context.Context
	source   io.Reader
	buffer   [64 << 10]byte
	deadline time.Time
	err      error
}

func (r *interruptible) Read(p []byte) (int, error) {
	if r.err == nil && r.ctx.Err() != nil {
		if r.deadline.IsZero() {
			r.deadline = time.Now().Add(grace)
		} else if time.Now().After(r.deadline) {
			r.err = errInterrupted
		}
	}
	if r.err != nil {
		return 0, r.err
	}
	// The goroutine may outlive this call, so it must not write to p.
	var n int
	var err error
	done, space := make(chan struct{}), r.buffer[:min(len(p), len(r.buffer))]
	go func() {
		defer close(done)
		n, err = r.source.Read(space)
	}()
	select {
	case <-done:
	case <-r.ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
			r.err = io.EOF
			return 0, r.err
		}
	}
	r.err = err
	return copy(p, space[:n]), err
}
