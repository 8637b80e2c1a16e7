package diff

import (
	"slices"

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
	plain.Cluster, plain.Remedy, plain.Severity = "", f.Advice(), finding.Error
	return entry{impact.Consequence{Impact: impact.Impact(f.Severity), Message: plain.String()}, &f}
}

// entries returns the gravest first.
func (c *Change) entries() (entries []entry) {
	for _, consequence := range c.Consequences {
		entries = append(entries, entry{Consequence: consequence})
	}
	for _, f := range c.findings() {
		entries = append(entries, entryOf(f))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return gravity(a.Impact) - gravity(b.Impact) })
	return entries
}

// findings returns the new ones, but for a warning that only repeats a strand.
func (c *Change) findings() finding.List {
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

// advised is the advice that a report has given.
type advised map[string]bool

// again reports whether the text was given before, and counts it as given.
func (a advised) again(text string) bool {
	given := a[text]
	a[text] = true
	return given
}

// once takes from the entries the advice that was given before. A command that is new stays.
func (a advised) once(entries []entry) {
	for i := range entries {
		e := &entries[i]
		switch told, run := a.again(e.Advice), e.Command == "" || a.again(e.Advice+e.Command); {
		case e.finding != nil && a.again(e.finding.Remedy):
			e.finding.Remedy = "the remedy is as above"
			*e = entryOf(*e.finding)
		case told && run:
			e.Advice, e.Command = "", ""
		case told:
			e.Advice = "Follow the steps above, with this command:"
		}
		if a.again(e.Revert) {
			e.Revert = ""
		}
	}
}
