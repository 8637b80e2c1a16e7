package render

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Warn adds findings to Warnings, except for those that the config ignores.
func (r *Result) Warn(findings ...finding.Finding) {
	r.Warnings = append(r.Warnings, slices.DeleteFunc(slices.Clone(findings), r.Ignores)...)
}

// Ignores reports whether the config silences a warning or accepts a hazard.
func (r *Result) Ignores(f finding.Finding) bool {
	_, name, _ := strings.Cut(f.Object, "/")
	return f.Severity != finding.Error && r.State != nil && slices.ContainsFunc(r.State.Config.Object.Spec.Ignore, func(entry schemas.Ignore) bool {
		if entry.Rule != f.Rule || entry.Name != "" && entry.Name != name && entry.Name != f.Object {
			return false
		}
		disks := f.Disks()
		return len(entry.Disks) == 0 || len(disks) > 0 && !slices.ContainsFunc(disks, func(disk string) bool { return !slices.Contains(entry.Disks, disk) })
	})
}
