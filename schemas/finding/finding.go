// Package finding describes what is wrong with an input: where, what, and how to mend it.
package finding

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Severity says whether a finding stops the run.
type Severity string

const (
	// Error means that the input cannot work. It stops every command.
	Error Severity = "error"
	// Hazard means that applying the input can erase, expose or lose data in a way that its author did not ask for.
	// It stops a render until the config's ignore list accepts it.
	Hazard Severity = "hazard"
	// Warning is a likely slip, or a fault of the cluster that the input does not cause. The run goes on.
	Warning Severity = "warning"
)

// Place is where a finding is. A part that is not known is left empty.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Object is Kind/name.
	Object string `json:"object,omitempty"`
	// Field is a path such as spec.storageClassDevices[0].fsType.
	Field string `json:"field,omitempty"`
}

// Position returns file:line, or as much of it as is known.
func (p Place) Position() string {
	if p.File != "" && p.Line > 0 {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return p.File
}

// Source names the object and its position, for use inside another finding's message.
func (p Place) Source() string {
	if p.File == "" {
		return p.Object
	}
	return fmt.Sprintf("%s (%s)", p.Object, p.Position())
}

// Finding is one problem in the input.
type Finding struct {
	Severity Severity `json:"severity"`
	// Rule is a stable name from Rules.
	Rule string `json:"rule"`
	Place
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
	// Cluster names the cluster, in a fleet.
	Cluster string `json:"cluster,omitempty"`
}

// New returns a finding with the severity of its rule. It panics on a rule
// that is not in the table.
func New(rule string, place Place, message, remedy string) Finding {
	entry, ok := Lookup(rule)
	if !ok {
		panic("finding: no rule named " + rule)
	}
	return Finding{Severity: entry.Severity, Rule: rule, Place: place, Message: message, Remedy: remedy}
}

// String returns the finding as one line of text.
func (f Finding) String() string {
	var severity string
	if f.Severity == Warning {
		severity = string(Warning)
	}
	parts := []string{f.Position(), severity, f.Object, f.Field, f.Message}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if f.Cluster != "" {
		f.Remedy += " (cluster " + f.Cluster + ")"
	}
	return Printable(fmt.Sprintf("%s; %s [%s]", strings.Join(parts, ": "), f.Remedy, f.Rule))
}

// Printable escapes line breaks and control characters, so that a user's text
// cannot forge a line of a report or drive a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// List is the findings of one run. One that holds an error is returned as the run's error.
type List []Finding

// Count returns how many findings have the severity.
func (l List) Count(severity Severity) int {
	count := 0
	for _, f := range l {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Error returns the findings, one to a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}
