// Package lint finds what is wrong with a side, on its hardware too, and prints findings as data for people and for CI.
package lint

import (
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Format returns the function that prints findings in the named format: text, json or github. Only JSON has a place for notes.
func Format(name string) (func(findings finding.List, notes []string) []byte, error) {
	switch name {
	case "text":
		return func(findings finding.List, _ []string) []byte { return Text(findings) }, nil
	case "json":
		return asJSON, nil
	case "github":
		return github, nil
	}
	return nil, fmt.Errorf("unknown format %q; use text, json or github", name)
}

// Text prints a line for each finding. One that many clusters of a fleet share is said once, with their names.
func Text(findings finding.List) (out []byte) {
	for _, group := range sharedAcrossFiles(findings) {
		out = fmt.Appendln(out, summary(group))
	}
	return out
}

func asJSON(findings finding.List, notes []string) []byte {
	return report.JSON(struct {
		Version  int          `json:"version"`
		Errors   int          `json:"errors"`
		Warnings int          `json:"warnings"`
		Findings finding.List `json:"findings"`
		Notes    []string     `json:"notes,omitempty"`
	}{report.JSONVersion, findings.Count(finding.Error) + findings.Count(finding.Hazard), findings.Count(finding.Warning), append(finding.List{}, findings...), notes})
}

// github prints workflow commands, which GitHub Actions shows on the lines of a pull request.
func github(findings finding.List, _ []string) (out []byte) {
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, group := range shared(findings) {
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
