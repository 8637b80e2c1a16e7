package impact

import (
	"fmt"

	"github.com/lvrender/lvrender/schemas/krm"
)

// gateRuns tells of a new gate. The Job that it replaces needs no word of its own.
func (c *comparison) gateRuns() []Consequence {
	var made, gone krm.ID
	for _, e := range c.edits {
		switch {
		case e.id.IsGate() && e.before == nil:
			made = e.id
		case e.id.IsGate() && e.after == nil:
			gone = e.id
		}
	}
	if !made.IsGate() {
		return nil
	}
	runs := "runs"
	if c.explained[made.String()] = true; gone.IsGate() {
		runs, c.explained[gone.String()] = "runs again", true
	}
	return []Consequence{{Certain: true, Object: made.String(),
		Message: fmt.Sprintf("The gate %s, as %s: the sync waits until every volume and set has its PVs.", runs, made)}}
}
