package impact

import (
	"fmt"
	"slices"
)

// gateRuns tells of a new gate. The Job that it replaces needs no word of its own.
func (c *comparison) gateRuns() []Consequence {
	// The edits have what is created before what is deleted.
	jobs := slices.DeleteFunc(slices.Clone(c.edits), func(e edit) bool { return !e.id.IsGate() || e.before != nil && e.after != nil })
	if len(jobs) == 0 || jobs[0].after == nil {
		return nil
	}
	made, last := jobs[0].id, jobs[len(jobs)-1]
	c.explained[made.String()], c.explained[last.id.String()] = true, true
	return []Consequence{{Certain: true, Object: made.String(),
		Message: fmt.Sprintf("The gate %s, as %s: the sync waits until every volume and set has its PVs.", either(last.after == nil, "runs again", "runs"), made)}}
}
