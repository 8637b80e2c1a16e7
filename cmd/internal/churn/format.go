package churn

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// WriteJSON writes the summary as one indented JSON object.
func (s Summary) WriteJSON(w io.Writer) error {
	_, err := w.Write(report.JSON(s))
	return err
}

// WriteText writes the summary for people. An object with no update and few writes of its status is only counted.
func (s Summary) WriteText(w io.Writer) error {
	var out strings.Builder
	line := func(format string, args ...any) {
		out.WriteString(finding.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	updated, restless := 0, 0
	for _, object := range s.Objects {
		if object.Updates > 0 {
			updated++
		} else if object.StatusWrites < busyStatus {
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
			line("  %s, in %s: %s", cause.Name, report.Count(cause.Updates, "update"), explanations[cause.Name].meaning)
			for _, field := range cause.Fields {
				line("    field: %s", field)
			}
			if len(cause.Managers) > 0 {
				line("    managers: %s", strings.Join(cause.Managers, ", "))
			}
			line("    remedy: %s", cause.Remedy)
		}
		for _, field := range object.MostChanged {
			if !slices.ContainsFunc(object.Causes, func(c Cause) bool { return slices.Contains(c.Fields, field.Path) }) {
				line("  changed in %s: %s", report.Count(field.Updates, "update"), field.Path)
			}
		}
		if object.StatusWrites >= busyStatus {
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
	_, err := io.WriteString(w, out.String())
	return err
}
