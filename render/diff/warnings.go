package diff

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/inventory"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// newWarnings returns the warnings and hazards that the new side has and the old side has not.
//
// Rendered output comes with no findings and no config. If either side is such,
// the volumes and sets of both are checked afresh, so that like is compared with like.
func newWarnings(before, after *render.Result) finding.List {
	switch {
	case after.Unchecked:
		return accepted(checkResources(after).Since(checkResources(before)))
	case !before.Unchecked || len(after.Warnings) == 0:
		return after.Warnings.Since(before.Warnings)
	}
	// Output cannot show what its config or its other sources drew. A warning of those counts as old, and a hazard as new.
	unseen := slices.DeleteFunc(after.Warnings.Since(checkResources(after)), func(f finding.Finding) bool { return f.Severity == finding.Hazard })
	return after.Warnings.Since(append(checkResources(before), unseen...))
}

// accepted makes warnings of the hazards in rendered output that its render must have accepted, which is all but those of real disks.
func accepted(findings finding.List) finding.List {
	for i, f := range findings {
		if !slices.ContainsFunc(f.About, func(s finding.Subject) bool { return s.Node != "" }) {
			findings[i].Severity = finding.Warning
		}
	}
	return findings
}

// checkResources returns the warnings and hazards that a side's volumes and sets raise with no config.
func checkResources(side *render.Result) finding.List {
	// A Policy that cannot be read holds nothing. Predicting the consequences fails on it too, and reports it.
	plain, _ := policy.Unwrap(side.Objects)
	var items []*yaml.RNode
	for _, object := range plain.Objects {
		if id := krm.Identify(object); id.Group == schemas.StorageGroup && (id.Kind == schemas.VolumeKind || id.Kind == schemas.SetKind) {
			items = append(items, object.Copy())
		}
	}
	inv := &inventory.Inventory{Report: &finding.Report{}, AllowEmpty: true}
	if items, err := (decode.Filter{Inventory: inv}).Filter(items); err == nil {
		// It only reports.
		_, _ = validate.Filter{Inventory: inv}.Filter(items)
		if side.Survey != nil {
			validate.Hardware(inv, side.Survey)
		}
	}
	return slices.DeleteFunc(inv.Report.Findings(), func(f finding.Finding) bool { return f.Severity == finding.Error })
}
