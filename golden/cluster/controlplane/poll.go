package controlplane

import (
	"testing"
	"time"
)

// Patience is how long anything is waited for. It is generous because only a
// failing test spends it.
const Patience = 3 * time.Minute

const pollInterval = 100 * time.Millisecond

// Eventually calls check until it returns nil. After [Patience] it fails the
// test with what was awaited and the last error.
func Eventually(t testing.TB, what string, check func() error) {
	t.Helper()
	Wait{Limit: Patience, Interval: pollInterval}.Until(t, what, check)
}

// Wait is a pace for something slower than a control plane.
type Wait struct {
	Limit, Interval time.Duration
}

// Until is [Eventually] at this pace.
func (w Wait) Until(t testing.TB, what string, check func() error) {
	t.Helper()
	deadline := time.Now().Add(w.Limit)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s until %s: %v", w.Limit, what, err)
		}
		time.Sleep(w.Interval)
	}
}
