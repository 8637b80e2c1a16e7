package changes

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/schemas/finding"
)

// These take the place of an impact in the entry of a new finding.
const warning, hazard = impact.Impact(finding.Warning), impact.Impact(finding.Hazard)

// kinds is those of entries, the gravest first. The first few are alarms: a cluster that has one is always named.
var kinds = slices.Insert(impact.All(), 2, hazard, warning)

const alarms = 4

func gravity(kind impact.Impact) int { return slices.Index(kinds, kind) }

// entry is a consequence or a new finding, as text and Markdown print either.
type entry struct {
	impact.Consequence
	finding *finding.Finding
}

// entryOf leaves out the cluster, which a heading has, and the severity, which is the entry's name.
func entryOf(f finding.Finding) entry {
	plain := f
	plain.Cluster = ""
	return entry{impact.Consequence{Impact: impact.Impact(f.Severity), Message: plain.Unlabelled()}, &f}
}

// entriesOf returns the gravest first.
func entriesOf(c *diff.Change) (entries []entry) {
	for _, consequence := range c.Consequences {
		entries = append(entries, entry{Consequence: consequence})
	}
	for _, f := range findingsOf(c) {
		entries = append(entries, entryOf(f))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return gravity(a.Impact) - gravity(b.Impact) })
	return entries
}

// findingsOf returns the new ones, but for a warning that only repeats a strand.
func findingsOf(c *diff.Change) finding.List {
	stranded := map[string]bool{}
	for _, consequence := range c.Consequences {
		for _, disk := range consequence.Disks {
			if consequence.Impact == impact.Strand {
				stranded["PersistentVolume/"+disk.PV] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c.NewWarnings), func(f finding.Finding) bool {
		return f.Rule == "stranded-pv" && !slices.ContainsFunc(f.About, func(s finding.Subject) bool { return !stranded[s.Other] })
	})
}

// advised has, for each piece of advice that a report has given, what it was first given for.
type advised map[string]string

// again reports whether the text was given before, and counts it as given.
func (a advised) again(text, subject string) bool {
	_, given := a[text]
	if !given {
		a[text] = subject
	}
	return given
}

// once takes from a cluster's entries the advice that was given before. A command that is new
// stays, and says which steps lead up to it, since those just above it may be others.
func (a advised) once(cluster string, entries []entry) {
	for i := range entries {
		e := &entries[i]
		subject := strings.Join(slices.DeleteFunc([]string{cluster, e.Object, e.Class}, func(name string) bool { return name == "" }), ", ")
		switch told, run := a.again(e.Advice, subject), e.Command == "" || a.again(e.Advice+e.Command, subject); {
		case e.finding != nil && a.again(e.finding.Remedy, subject):
			e.finding.Remedy = "the remedy is as above"
			*e = entryOf(*e.finding)
		case told && run:
			e.Advice, e.Command = "", ""
		case told:
			e.Advice = "Follow the steps given above (" + a[e.Advice] + "), with this command:"
		}
		if a.again(e.Revert, subject) {
			e.Revert = ""
		}
	}
}
