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
// new warnings, and then the rest by gravity. Among equals, those with a rare kind of path are first, and then the smallest.
func (r *Report) groups() []group {
	changes := r.byCluster()
	var groups []group
	for _, indexes := range r.indexesOfGroups(changes) {
		g := group{Change: changes[indexes[0]]}
		for _, i := range indexes {
			g.members = append(g.members, changes[i])
		}
		groups = append(groups, g)
	}
	rarity := pathRarity(groups)
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(a.rank()-b.rank(), a.gravity()-b.gravity(), rarity[a.Change]-rarity[b.Change], len(a.members)-len(b.members))
	})
	return groups
}

// pathRarity returns, by a group's change, how many clusters' consequences have its rarest kind of path, such as
// a fourth partition. A kind that more than a tenth of the changed clusters have is not rare, and counts as if all had it.
func pathRarity(groups []group) map[*Change]int {
	kinds, counts, all := make([][]string, len(groups)), map[string]int{}, 0
	for i, g := range groups {
		for _, consequence := range g.Consequences {
			for _, path := range consequence.Devices {
				kinds[i] = append(kinds[i], alike.PathKind(path))
			}
		}
		slices.Sort(kinds[i])
		kinds[i] = slices.Compact(kinds[i])
		size := len(g.clusters())
		for _, kind := range kinds[i] {
			counts[kind] += size
		}
		all += size
	}
	rarity := map[*Change]int{}
	for i, g := range groups {
		rarity[g.Change] = all
		for _, kind := range kinds[i] {
			if 10*counts[kind] <= all {
				rarity[g.Change] = min(rarity[g.Change], counts[kind])
			}
		}
	}
	return rarity
}

func (r *Report) indexesOfGroups(changes []*Change) (indexes [][]int) {
	if r.full || len(changes) == 1 {
		for i := range changes {
			indexes = append(indexes, []int{i})
		}
		return indexes
	}
	items := make([]alike.Item, len(changes))
	for i, change := range changes {
		items[i] = change.item()
	}
	return alike.Group(items)
}

// item is all that must agree within a group. Notes need not: a group shows those of all its clusters.
func (c *Change) item() alike.Item {
	item := alike.Item{Names: slices.Concat(c.Clusters, c.hosts)}
	for _, k := range c.Consequences {
		item.Parts = append(item.Parts, part(fmt.Sprintln(k.Impact, k.Certain, k.Object, k.Class, k.Devices, k.Message, k.Advice, k.Command, k.Revert)))
	}
	for _, warning := range c.NewWarnings {
		item.Parts = append(item.Parts, part(alike.Substance(warning)))
	}
	for _, file := range c.Files {
		head := part(file.Action + " " + file.Name)
		item.Parts = append(item.Parts, head)
		for _, line := range file.changedLines() {
			item.Parts = append(item.Parts, alike.Part{Text: head.Text + " " + line, Own: append(part(line).Own, head.Own...)})
		}
	}
	return item
}

// derived matches what is hashed from a cluster's hosts and disks: the name of a PV, and the gate's name and arguments.
var derived = regexp.MustCompile(`(?:local-pv-|` + schemas.GateName + `-|--expect=[^=]+=)([0-9a-f]+)\b`)

func part(text string) alike.Part {
	p := alike.Part{Text: text}
	if !strings.Contains(text, "local-") && !strings.Contains(text, "--expect") {
		return p
	}
	for _, match := range derived.FindAllStringSubmatch(text, -1) {
		p.Own = append(p.Own, match[1])
	}
	return p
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

var date = regexp.MustCompile(`\d{4}-\d\d-\d\d(T[\d:.]+Z)?`)

// notes returns the notes of all clusters. Of those that are alike it gives the one with the oldest date.
func (g group) notes() []string {
	if len(g.members) == 1 {
		return slices.Clone(g.Notes)
	}
	var items []alike.Item
	for _, member := range g.members {
		for _, note := range member.Notes {
			p := part(note)
			p.Own = append(p.Own, date.FindAllString(note, -1)...)
			items = append(items, alike.Item{Names: append([]string{member.name()}, member.hosts...), Parts: []alike.Part{p}})
		}
	}
	var notes []string
	for _, indexes := range alike.Group(items) {
		dateOf := func(i int) string { return date.FindString(items[i].Parts[0].Text) }
		oldest := slices.MinFunc(indexes, func(a, b int) int { return cmp.Compare(dateOf(a), dateOf(b)) })
		note := "In " + items[oldest].Names[0] + ": " + items[oldest].Parts[0].Text
		switch {
		case len(indexes) > 1 && dateOf(oldest) != "":
			note += fmt.Sprintf(" This group has %s like this one, for other hosts or disks and with no earlier date; --full shows each.", report.Count(len(indexes)-1, "more note"))
		case len(indexes) > 1:
			note += fmt.Sprintf(" This group has %s like this one, for other clusters, hosts or disks; --full shows each.", report.Count(len(indexes)-1, "more note"))
		}
		notes = append(notes, note)
	}
	return notes
}
