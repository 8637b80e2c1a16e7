package diff

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/finding"
)

// newFindings returns the warnings that the old input would not raise on the new hardware,
// and the hazards that it lacks on either hardware. It checks the old side, as the new one must have been.
func newFindings(before, after *load.Side) (finding.List, error) {
	between, err := before.On(after.Hardware())
	if before.Warnings = lint.Check(before); err != nil || between == before {
		return newWarnings(before, after), err
	}
	between.Warnings = lint.Check(between)
	news := newWarnings(between, after)
	return append(news, slices.DeleteFunc(newWarnings(before, after).Since(news), func(f finding.Finding) bool { return f.Severity != finding.Hazard })...), nil
}

// newWarnings returns the warnings and hazards that the new side has and the old side has not.
//
// Rendered output comes with no findings and no config. If either side is such,
// the volumes and sets of both are checked afresh, so that like is compared with like.
func newWarnings(before, after *load.Side) finding.List {
	switch {
	case after.AsIs:
		return lint.Accepted(lint.Resources(after).Since(lint.Resources(before)))
	case !before.AsIs || len(after.Warnings) == 0:
		return after.Warnings.Since(before.Warnings)
	}
	// Output cannot show what its config or its other sources drew. A warning of those counts as old, and a hazard as new.
	unseen := slices.DeleteFunc(after.Warnings.Since(lint.Resources(after)), func(f finding.Finding) bool { return f.Severity == finding.Hazard })
	return after.Warnings.Since(append(lint.Resources(before), unseen...))
}
