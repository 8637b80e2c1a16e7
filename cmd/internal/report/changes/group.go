package changes

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// group is the clusters whose changes read the same but for their own names. Text and Markdown show the first one's change for all.
type group struct {
	*diff.Change
	members []*diff.Change
	entries []entry
}

// groupsOf returns the gravest first, and among equals the smallest, so that an odd cluster stands out. No advice is given twice.
func groupsOf(r *diff.Report) (groups []group) {
	for _, like := range alike.Group(r.Changes, func(c *diff.Change) []string {
		if r.IsFull || len(r.Changes) == 1 {
			return c.Clusters
		}
		// Clusters that share an entry are alike, even if one's name is a word of the change.
		return partsOf(c.Own[0])
	}) {
		members := (&diff.Report{Changes: like}).ByCluster()
		groups = append(groups, group{members[0], members, entriesOf(members[0])})
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(gravity(a.entries[0].Impact)-gravity(b.entries[0].Impact), len(a.members)-len(b.members), cmp.Compare(a.Name(), b.Name()))
	})
	given := advised{}
	for _, g := range groups {
		given.once(g.Name(), g.entries)
	}
	return groups
}

// hashes matches what is hashed from a cluster's hosts and disks: the gate's name and its arguments.
var hashes = lazy.Regexp(`(` + schemas.GateName + `-|--expect=[^=]+=)[0-9a-f]+\b`)

// withoutOwn blanks out the ids of disks, and those hashes, in a manifest's line or name.
func withoutOwn(text string) string {
	return alike.WithoutIDs(hashes().ReplaceAllString(text, "$1"+alike.NameMark))
}

// partsOf is all that a change says, with the names of its cluster, nodes, PVs and claims, the ids of its disks, and hashes blanked out.
func partsOf(c *diff.Change) (parts []string) {
	var own alike.Own
	own.Names(slices.Concat(c.Clusters, c.Hosts)...)
	for _, s := range c.Shifts {
		own.Names(s.PV)
	}
	for _, k := range c.Consequences {
		own.Devices(k.Devices...)
		if strings.HasPrefix(k.Object, "Job/"+schemas.GateName) {
			own.Names(k.Object)
		}
	}
	add := func(values ...any) { parts = append(parts, own.Mask(fmt.Sprintln(values...))) }
	for _, k := range c.Consequences {
		add(k.Impact, k.Certain, k.Object, k.Class, k.Devices, k.Message, k.Advice, k.Command, k.Revert)
	}
	for _, s := range c.Shifts {
		add(s.Node, s.Before, s.After, s.Certain, device.HumanSize(s.SizeBytes), s.Data, s.Class, path.Dir(s.Claim))
	}
	for _, f := range findingsOf(c) {
		add(alike.Finding(f))
	}
	for _, file := range c.Files {
		name := withoutOwn(file.Name)
		add(file.Action, name)
		for _, line := range file.ChangedLines() {
			add(name, withoutOwn(line))
		}
	}
	return parts
}

func (g group) clusters() (names []string) {
	for _, member := range g.members {
		names = append(names, member.Clusters...)
	}
	return names
}

// caveat says whose change is shown, or is "" if all read the same.
func (g group) caveat() string {
	first := g.Fingerprint()
	if !slices.ContainsFunc(g.members[1:], func(member *diff.Change) bool { return member.Fingerprint() != first }) {
		return ""
	}
	return fmt.Sprintf("This is the change of %s. The others differ from it only in their own names, hosts, disks, PVs and claims. A command above is for this cluster alone; --full shows each.", g.Name())
}

// notesOf returns those of all clusters. One that several share is said once, with the oldest date.
func notesOf(r *diff.Report) (sentences []string) {
	var notes []alike.Note
	for _, c := range r.ByCluster() {
		for _, note := range c.Notes {
			notes = append(notes, alike.Note{Cluster: c.Name(), Text: note.Text, Names: append([]string{note.Day}, c.Hosts...)})
		}
		if r.IsFull {
			sentences, notes = append(sentences, alike.Once(notes)...), nil
		}
	}
	slices.SortStableFunc(notes, func(a, b alike.Note) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	return append(sentences, alike.Once(notes)...)
}
