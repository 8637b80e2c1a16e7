package cluster

import (
	"context"
	"strings"
)

// Plan is the work of a command that has passed every check, and has written nothing yet.
type Plan struct {
	// Text says what Run will do, and Warnings what else the user should know before saying yes.
	Text     string
	Warnings []string
	// Run carries the plan out. It is nil if there is nothing to do.
	Run func(context.Context) (Outcome, error)
}

// Outcome is what a run has done.
type Outcome struct {
	Summary  string
	Warnings []string
	// Complete is whether all went as planned.
	Complete bool
}

// Refusal is every reason why a command will not start.
type Refusal []string

// Error returns the reasons, one to a line.
func (r Refusal) Error() string {
	return "refused, and nothing was changed:\n  - " + strings.Join(r, "\n  - ")
}

// Err returns the refusal, or nil if it has no reason.
func (r Refusal) Err() error {
	if len(r) == 0 {
		return nil
	}
	return r
}
