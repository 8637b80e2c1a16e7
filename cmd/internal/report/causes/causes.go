// Package causes writes what churn has found.
package causes

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/churn"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Formats is those of "lvrender churn".
var Formats = report.Formats[churn.Summary]{
	{Name: "text", Write: text},
	{Name: "json", Write: func(s churn.Summary, _ report.Terminal) []byte { return report.JSON(s) }},
}

// text only counts an object with no update and few writes of its status.
func text(s churn.Summary, _ report.Terminal) []byte {
	var out bytes.Buffer
	line := func(format string, args ...any) {
		out.WriteString(finding.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	updated, restless := 0, 0
	for _, object := range s.Objects {
		if object.Updates > 0 {
			updated++
		} else if !object.Restless() {
			continue
		}
		name := object.Kind + "/" + object.Name
		if object.Namespace != "" {
			name += " in " + object.Namespace
		}
		line("%s: %s, %s, %s", name, report.Count(object.Revisions, "revision"), report.Count(object.Updates, "update"), report.Count(object.Rollouts, "rollout"))
		if len(object.Causes) == 0 && object.Updates > 0 {
			line("  no known cause; check that these changes are meant")
		}
		for _, cause := range object.Causes {
			line("  %s, in %s: %s", cause.Name, report.Count(cause.Updates, "update"), cause.Meaning())
			for _, field := range cause.Fields {
				line("    field: %s", field)
			}
			if len(cause.Managers) > 0 {
				line("    managers: %s", strings.Join(cause.Managers, ", "))
			}
			line("    remedy: %s", cause.Remedy)
		}
		for _, field := range object.MostChanged {
			if !slices.ContainsFunc(object.Causes, func(c churn.Cause) bool { return slices.Contains(c.Fields, field.Path) }) {
				line("  changed in %s: %s", report.Count(field.Updates, "update"), field.Path)
			}
		}
		if object.Restless() {
			restless++
			line("  its status alone was rewritten %d times; unless that reports real progress, make its controller write the status only when something has changed", object.StatusWrites)
			for _, field := range object.StatusChanged {
				line("    changed in %s: %s", report.Count(field.Updates, "write"), field.Path)
			}
		}
		line("")
	}
	if s.Forgotten > 0 {
		line("%s forgotten to bound memory; watch fewer at once to follow them all", report.Count(s.Forgotten, "quiet object"))
	}
	verdict := "no known cause of churn"
	if len(s.Causes) > 0 {
		verdict = "causes: " + strings.Join(s.Causes, ", ")
	}
	totals := fmt.Sprintf("%s, %d updated", report.Count(len(s.Objects), "object"), updated)
	if restless > 0 {
		totals += fmt.Sprintf(", %d with a status that keeps being rewritten", restless)
	}
	line("%s; %s", totals, verdict)
	return out.Bytes()
}
