// Package lint finds what is wrong with a side, on its hardware too.
package lint

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/lint/diskrules"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Check returns the warnings and hazards of a side that was rendered, with those that its hardware shows.
// Output that was read as it is has only those of its reading; [Resources] checks what it holds.
func Check(side *load.Side) finding.List {
	if side.State == nil || side.Survey == nil {
		return side.Warnings
	}
	return slices.DeleteFunc(diskrules.Check(side.Warnings, side.State, side), side.Ignores)
}

// Render renders a cluster in order to apply it, so a hazard is an error. The side's Warnings are those of [Check].
func Render(cluster load.Cluster) (*load.Side, error) {
	side, err := cluster.Render()
	if err != nil {
		return nil, err
	}
	if side.Warnings = Check(side); side.Warnings.Stops() {
		return nil, side.Warnings
	}
	return side, nil
}

// Accepted makes warnings of the hazards in rendered output that its render must have accepted, which is all but those of real disks.
func Accepted(findings finding.List) finding.List {
	for i, f := range findings {
		if !slices.ContainsFunc(f.About, func(s finding.Subject) bool { return s.Node != "" }) {
			findings[i].Severity = finding.Warning
		}
	}
	return findings
}

// Resources returns the warnings and hazards that a side's volumes and sets raise with no config.
func Resources(side *load.Side) finding.List {
	var items []*yaml.RNode
	for _, object := range side.Applied.Objects {
		if krm.Identify(object).MakesPVs() {
			items = append(items, object.Copy())
		}
	}
	st := &state.State{Report: &finding.Report{}, AllowEmpty: true}
	if items, err := (decode.Filter{State: st}).Filter(items); err == nil {
		// It only reports.
		_, _ = validate.Filter{State: st}.Filter(items)
	}
	findings := slices.DeleteFunc(st.Report.Findings(), func(f finding.Finding) bool { return f.Severity == finding.Error })
	if side.Survey != nil {
		return diskrules.Check(findings, st, side)
	}
	return findings
}
