package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// smallGroup is the size up to which a group shows each cluster's own alerts, and its whole diff.
const smallGroup = 20

// group is the clusters whose changes differ only in their own host names and
// disks. Text and Markdown show the first one's change for all.
type group struct {
	*Change
	members []*Change
}

// groups returns the groups in the order in which to read them: wipes, strands,
// new warnings, and then the rest by gravity. Among equals, the smallest is first.
func (r *Report) groups() []group {
	parts := func(c *Change) []string {
		if r.full || len(r.Changes) == 1 {
			return c.Clusters
		}
		// Clusters that share an entry are alike, even if one's name is a word of the change.
		return c.own[0].parts()
	}
	var groups []group
	for _, like := range alike.Group(r.Changes, parts) {
		members := (&Report{Changes: like}).byCluster()
		groups = append(groups, group{members[0], members})
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(a.rank()-b.rank(), a.gravity()-b.gravity(), len(a.members)-len(b.members), cmp.Compare(a.name(), b.name()))
	})
	return groups
}

// ownValues returns what may differ between the change and one like it.
func (c *Change) ownValues() *alike.Own {
	own := &alike.Own{}
	own.Names(slices.Concat(c.Clusters, c.hosts)...)
	for _, k := range c.Consequences {
		own.Devices(k.Devices...)
		for _, disk := range k.Disks {
			own.Names(disk.PV)
		}
		if hash, isGate := strings.CutPrefix(k.Object, "Job/"+schemas.GateName+"-"); isGate {
			own.Names(hash)
		}
	}
	return own
}

// parts is all that must agree within a group. Notes need not: a group shows those of all its clusters.
func (c *Change) parts() (parts []string) {
	own := c.ownValues()
	for _, k := range c.Consequences {
		parts = append(parts, own.Mask(fmt.Sprintln(k.Impact, k.Certain, k.Object, k.Class, k.Devices, k.Message, k.Command))+k.Advice+k.Revert)
	}
	for _, warning := range c.NewWarnings {
		parts = append(parts, own.Mask(alike.Finding(warning)))
	}
	for _, file := range c.Files {
		head := file.Action + " " + own.Mask(withoutHashes(file.Name))
		parts = append(parts, head)
		for _, line := range file.changedLines() {
			parts = append(parts, head+own.Mask(alike.WithoutIDs(withoutHashes(line))))
		}
	}
	return parts
}

// These match what is hashed from a cluster's hosts and disks: the gate's name and its arguments.
var gateName, gateArgument = regexp.MustCompile(`(` + schemas.GateName + `-)[0-9a-f]+\b`), regexp.MustCompile(`(--expect=[^=]+=)[0-9a-f]+\b`)

func withoutHashes(line string) string {
	return gateArgument.ReplaceAllString(gateName.ReplaceAllString(line, "$1"+alike.NameMark), "$1"+alike.NameMark)
}

// alarming is the impacts that can cost data. A cluster that has one, or a new warning, is always named.
var alarming = []impact.Impact{impact.Wipe, impact.Strand}

// The ranks that follow those of the alarming impacts.
const (
	warnedRank = 2
	calmRank   = 3
)

func (c *Change) rank() int {
	if i := slices.Index(alarming, c.Consequences[0].Impact); i >= 0 {
		return i
	}
	if len(c.NewWarnings) > 0 {
		return warnedRank
	}
	return calmRank
}

func (c *Change) gravity() int { return slices.Index(impact.All(), c.Consequences[0].Impact) }

// entry is a consequence or a new warning, as text and Markdown print either.
type entry struct {
	impact.Consequence
	// rank is that of a cluster that had only this entry.
	rank int
}

// These take the place of an impact in the entry of a new finding.
const warning, hazard = impact.Impact(finding.Warning), impact.Impact(finding.Hazard)

// entryOf leaves out the cluster, which a heading has, and the severity, which is the entry's name.
func entryOf(f finding.Finding) entry {
	kind := impact.Impact(f.Severity)
	f.Cluster, f.Remedy, f.Severity = "", f.Advice(), finding.Error
	return entry{impact.Consequence{Impact: kind, Message: f.String()}, warnedRank}
}

// entries returns the alarming consequences, the new warnings, and then the other consequences.
func (c *Change) entries() []entry {
	var entries []entry
	for _, consequence := range c.Consequences {
		rank := slices.Index(alarming, consequence.Impact)
		if rank < 0 {
			rank = calmRank
		}
		entries = append(entries, entry{consequence, rank})
	}
	for _, f := range c.NewWarnings {
		entries = append(entries, entryOf(f))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.rank - b.rank })
	return entries
}

func (g group) clusters() []string {
	var names []string
	for _, member := range g.members {
		names = append(names, member.Clusters...)
	}
	return names
}

// others returns the wipes, strands and new warnings of a small group's other clusters, where they read differently.
func (g group) others() []entry {
	if len(g.members) > smallGroup {
		return nil
	}
	var others []entry
	shown := g.entries()
	for _, member := range g.members[1:] {
		for _, e := range member.entries() {
			if e.rank < calmRank && !slices.ContainsFunc(shown, func(first entry) bool { return first.Message == e.Message }) {
				others = append(others, entry{impact.Consequence{Impact: e.Impact, Message: "In " + member.name() + ": " + e.Message}, e.rank})
			}
		}
	}
	return others
}

// remarks returns what follows a group's entries.
func (g group) remarks() []string {
	return slices.DeleteFunc(append(g.notes(), g.caveat()), func(remark string) bool { return remark == "" })
}

// caveat says whose change is shown, or is "" if all read the same.
func (g group) caveat() string {
	first := g.fingerprint()
	if !slices.ContainsFunc(g.members[1:], func(member *Change) bool { return member.fingerprint() != first }) {
		return ""
	}
	return fmt.Sprintf("This is the change of %s. The others differ from it only in their own names, hosts and disks; --full shows each.", g.name())
}

// notes returns the notes of all clusters. Of those that are alike it gives the one with the oldest date.
func (g group) notes() (notes []string) {
	type ownNote struct {
		impact.Note
		of *Change
	}
	var all []ownNote
	for _, member := range g.members {
		for _, note := range member.Notes {
			all = append(all, ownNote{note, member})
		}
	}
	for _, like := range alike.Group(all, func(n ownNote) []string {
		if len(g.members) == 1 {
			return []string{n.Text}
		}
		own := n.of.ownValues()
		own.Names(n.Day)
		return []string{own.Mask(n.Text)}
	}) {
		oldest := slices.MinFunc(like, func(a, b ownNote) int { return cmp.Compare(a.Day, b.Day) })
		note := oldest.Text
		if len(g.members) > 1 {
			note = "In " + oldest.of.name() + ": " + note
		}
		if len(like) > 1 {
			note += fmt.Sprintf(" This group has %s like this one; --full shows each.", report.Count(len(like)-1, "more note"))
		}
		notes = append(notes, note)
	}
	return notes
}
