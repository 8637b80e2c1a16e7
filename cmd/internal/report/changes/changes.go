// Package changes writes what diff has found.
package changes

import (
	"fmt"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Formats is those of "lvrender diff".
var Formats = report.Formats[*diff.Report]{
	{Name: "text", Write: Text},
	{Name: "markdown", Write: markdown},
	{Name: "json", Write: asJSON},
}

func asJSON(r *diff.Report, _ report.Terminal) []byte {
	return report.JSON(struct {
		Version int `json:"version"`
		*diff.Report
	}{report.JSONVersion, r})
}

// fleetSummary counts a fleet's clusters, and is empty for a single one.
func fleetSummary(r *diff.Report) string {
	changed := 0
	for _, change := range r.Changes {
		changed += len(change.Clusters)
	}
	total := changed + len(r.Unchanged) + len(r.Failed)
	if total == 0 {
		return ""
	}
	summary := fmt.Sprintf("%s: %d changed, %d unchanged", report.Count(total, "cluster"), changed, len(r.Unchanged))
	if len(r.Failed) > 0 {
		summary += fmt.Sprintf(", %d failed and not compared (%s)", len(r.Failed), finding.Few(r.Failed, 10))
	}
	return summary + "."
}
