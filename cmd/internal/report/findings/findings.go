// Package findings writes what lint has found, for people and for CI.
package findings

import (
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Report is the findings of a run, and the notes on how its hardware was read. Only JSON has a place for those.
type Report struct {
	Findings finding.List
	Notes    []string
}

// Formats is those of "lvrender lint".
var Formats = report.Formats[Report]{
	{Name: "text", Write: func(r Report, _ report.Terminal) []byte { return Text(r.Findings) }},
	{Name: "json", Write: asJSON},
	{Name: "github", Write: github},
}

// Text prints a line for each finding. One that many clusters of a fleet share is said once, with their names.
func Text(findings finding.List) (out []byte) {
	for _, group := range sharedAcrossFiles(findings) {
		out = fmt.Appendln(out, summary(group))
	}
	return out
}

func asJSON(r Report, _ report.Terminal) []byte {
	return report.JSON(struct {
		Version  int          `json:"version"`
		Errors   int          `json:"errors"`
		Warnings int          `json:"warnings"`
		Findings finding.List `json:"findings"`
		Notes    []string     `json:"notes,omitempty"`
	}{report.JSONVersion, r.Findings.Count(finding.Error) + r.Findings.Count(finding.Hazard), r.Findings.Count(finding.Warning), append(finding.List{}, r.Findings...), r.Notes})
}

// github prints workflow commands, which GitHub Actions shows on the lines of a pull request.
func github(r Report, _ report.Terminal) (out []byte) {
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, group := range shared(r.Findings) {
		f := summary(group)
		var properties string
		if f.File != "" {
			properties = "file=" + property.Replace(f.File) + ","
		}
		if f.Line > 0 {
			properties += fmt.Sprintf("line=%d,", f.Line)
		}
		// The message names the file too. GitHub shows only ten annotations of a level, and its log has only the messages.
		out = fmt.Appendf(out, "::%s %stitle=%s::%s\n", f.Severity.Level(), properties, f.Rule, strings.ReplaceAll(f.String(), "%", "%25"))
	}
	return out
}
