// Package finding describes what is wrong with an input: where, what, and how to mend it.
package finding

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lvrender/lvrender/schemas/lazy"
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

// Level is the severity in the terms of other programs, to which a hazard is an error.
func (s Severity) Level() Severity {
	if s == Hazard {
		return Error
	}
	return s
}

// Subject is one thing that a finding speaks of. A part that does not apply is empty.
type Subject struct {
	Node string
	// Device is a listed path, or the most stable path of a real disk.
	Device string
	// Other is a second object, as Kind/name, and At its position, if the message gives that.
	Other, At string
	// Value is any other text of the input.
	Value string
}

// WithoutPosition leaves out At, which any edit above that line would change.
func (s Subject) WithoutPosition() Subject {
	s.At = ""
	return s
}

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

// Subject returns the place as what a finding is about whose message has its Source.
func (p Place) Subject() Subject { return Subject{Other: p.Object, At: p.Position()} }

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
	// About is all that it speaks of, also where Message names only the first few.
	About []Subject `json:"-"`
}

// New returns a finding with the severity of its rule. It panics on a rule
// that is not in the table.
func New(rule string, place Place, message, remedy string, about ...Subject) Finding {
	entry, ok := Lookup(rule)
	if !ok {
		panic("finding: no rule named " + rule)
	}
	return Finding{Severity: entry.Severity, Rule: rule, Place: place, Message: message, Remedy: remedy, About: about}
}

// As returns the finding with another severity than its rule's usual one.
func (f Finding) As(severity Severity) Finding {
	f.Severity = severity
	return f
}

// mostAccepted is how many disks an ignore entry in a message lists. One for more disks covers them all.
const mostAccepted = 24

// Disks returns the real disks that the finding speaks of, each as NODE:PATH.
func (f Finding) Disks() (disks []string) {
	for _, s := range f.About {
		if s.Node != "" && s.Device != "" {
			disks = append(disks, s.Node+":"+s.Device)
		}
	}
	slices.Sort(disks)
	return slices.Compact(disks)
}

// Advice returns the remedy, and for a hazard the entry of the config that accepts it.
func (f Finding) Advice() string {
	if f.Severity != Hazard {
		return f.Remedy
	}
	entry := "rule: " + f.Rule
	if f.Object != "" {
		entry += ", name: " + strconv.Quote(f.Object)
	}
	if disks := f.Disks(); len(disks) > 0 && len(disks) <= mostAccepted {
		for i, disk := range disks {
			disks[i] = strconv.Quote(disk)
		}
		entry += ", disks: [" + strings.Join(disks, ", ") + "]"
	}
	return f.Remedy + "; to accept it, add to the RenderConfig's spec: ignore: [{" + entry + "}]"
}

// MarshalJSON writes a hazard as an error that has the field "hazard".
func (f Finding) MarshalJSON() ([]byte, error) {
	type plain Finding
	written := struct {
		plain
		Hazard bool `json:"hazard,omitempty"`
	}{plain(f), f.Severity == Hazard}
	written.Severity, written.Remedy = f.Severity.Level(), f.Advice()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	// Whether to escape is the choice of the encoder that calls this.
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(written)
	return out.Bytes(), err
}

// String returns the finding as one line of text.
func (f Finding) String() string {
	var severity string
	if f.Severity != Error {
		severity = string(f.Severity)
	}
	parts := []string{f.Position(), severity, f.Object, f.Field, f.Message}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if f.Cluster != "" {
		f.Remedy += " (cluster " + f.Cluster + ")"
	}
	return Printable(fmt.Sprintf("%s; %s [%s]", strings.Join(parts, ": "), f.Advice(), f.Rule))
}

// Unlabelled is String without the severity, for a caller that names it in its own way.
func (f Finding) Unlabelled() string {
	f.Remedy, f.Severity = f.Advice(), Error
	return f.String()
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

// List is the findings of one run. One that stops the run is returned as the run's error.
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

// Stops reports whether the list has an error or a hazard.
func (l List) Stops() bool { return l.Count(Warning) < len(l) }

// Since returns the findings that speak of something that no old one does. A finding that has
// moved in its file or speaks of less is no news, and one that speaks of more is.
func (l List) Since(old List) List {
	type topic struct {
		severity            Severity
		rule, object, field string
		Subject
	}
	topics := func(f Finding) []topic {
		// An edit moves the items of a list.
		base := topic{severity: f.Severity, rule: f.Rule, object: f.Object, field: listIndex().ReplaceAllString(f.Field, "")}
		all := []topic{base}
		for i, subject := range f.About {
			base.Subject = subject.WithoutPosition()
			all = append(all[:i], base)
		}
		return all
	}
	known := map[topic]int{}
	for _, f := range old {
		for _, t := range topics(f) {
			known[t]++
		}
	}
	return slices.DeleteFunc(slices.Clone(l), func(f Finding) bool {
		isOld := true
		for _, t := range topics(f) {
			known[t]--
			isOld = isOld && known[t] >= 0
		}
		return isOld
	})
}

var listIndex = lazy.Regexp(`\[\d+\]`)

// Error returns the findings, one to a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}
