package render

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Warn adds findings to Warnings, except for those that the config silences.
// It serves for what is found after the render, as in writing its output.
func (r *Result) Warn(findings ...finding.Finding) {
	for _, f := range findings {
		if !slices.ContainsFunc(r.ignore, func(entry schemas.Ignore) bool { return silences(entry, f) }) {
			r.Warnings = append(r.Warnings, f)
		}
	}
}

func silences(entry schemas.Ignore, f finding.Finding) bool {
	_, name, _ := strings.Cut(f.Object, "/")
	return f.Severity == finding.Warning && entry.Rule == f.Rule && (entry.Name == "" || entry.Name == name || entry.Name == f.Object)
}
