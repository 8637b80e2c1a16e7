package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// noticeRoom is kept for saying what was left out, and for the count of each impact.
const noticeRoom = 1500

// The turn of a consequence is its gravity. These are the turns of all else, which is optional.
var tablesTurn, detailsTurn, diffsTurn = -1, len(kinds), len(kinds) + 1

// markdown prints as much as fits a comment. The summary names every cluster that has an alarm, whatever else is left out.
func markdown(r *diff.Report, _ report.Terminal) []byte {
	groups := groupsOf(r)
	summary := markdownSummary(r)
	summary += alarmedClusters(groups, report.CommentLimit-noticeRoom-len(summary))
	var lead, body []*report.Piece
	for _, t := range tablesOf(r, groups) {
		text := strings.TrimSpace(t.rows.Markdown(t.headings...) + "\n" + t.rest)
		lead = append(lead, &report.Piece{Text: "\n" + text + "\n", Turn: tablesTurn, Optional: true, Heading: &report.Piece{}})
	}
	for _, g := range groups {
		body = append(body, g.pieces()...)
	}
	notes := &report.Piece{Text: "\n### Notes\n\n"}
	for _, note := range notesOf(r) {
		body = append(body, &report.Piece{Text: "- " + report.Markdown(note) + "\n", Turn: detailsTurn, Optional: true, Heading: notes})
	}
	all := slices.Concat(lead, body)
	report.Allot(all, report.CommentLimit-noticeRoom-len(summary))
	return []byte(summary + report.Join(lead) + impactCounts(groups) + leftOut(all) + report.Join(body))
}

// pieces returns all that there is to say of a group, in the order in which it is printed.
func (g group) pieces() (pieces []*report.Piece) {
	const mostNames = 20
	heading, clusters := &report.Piece{Text: "\n"}, g.clusters()
	if len(clusters) > 0 {
		heading.Text = fmt.Sprintf("\n### %s: %s\n\n", report.Count(len(clusters), "cluster"), report.Markdown(finding.Few(clusters, mostNames)))
	}
	add := func(turn int, text string) {
		pieces = append(pieces, &report.Piece{Text: text, Turn: turn, Optional: turn >= detailsTurn, Heading: heading})
	}
	for _, e := range g.entries {
		add(gravity(e.Impact), markdownItem(e.Consequence))
	}
	if caveat := g.caveat(); caveat != "" {
		add(detailsTurn, "- "+report.Markdown(caveat)+"\n")
	}
	if len(clusters) > mostNames {
		add(detailsTurn, folded(fmt.Sprintf("all %d clusters", len(clusters)), report.Markdown(strings.Join(clusters, ", "))))
	}
	files, others := abridged(g.Files)
	for _, file := range files {
		ticks := report.Fence(file.Patch, 3)
		add(diffsTurn, folded(file.Action+" <code>"+report.HTML(cmp.Or(file.Object, file.Name))+"</code>", ticks+"diff\n"+visible(file.Patch)+ticks))
	}
	if others != "" {
		add(detailsTurn, folded("other generated objects, by name", report.Markdown(others)))
	}
	return pieces
}

func folded(summary, content string) string {
	return "\n<details><summary>" + summary + "</summary>\n\n" + content + "\n\n</details>\n"
}

func markdownItem(c impact.Consequence) string {
	item := fmt.Sprintf("- **%s**: %s\n", c.Impact, report.Markdown(c.Message))
	if c.Advice != "" {
		item += "  - " + report.Markdown(c.Advice)
		if command := finding.Printable(c.Command); command != "" {
			ticks := report.Fence(command, 1)
			item += " " + ticks + command + ticks
		}
		item += "\n"
	}
	if c.Revert != "" {
		item += "  - " + report.Markdown(c.Revert) + "\n"
	}
	return item
}

// leftOut returns a notice of the pieces that are not shown, or "".
func leftOut(pieces []*report.Piece) string {
	var consequences, details, diffs int
	for _, p := range pieces {
		switch {
		case p.Shown:
		case p.Turn == diffsTurn:
			diffs++
		case p.Optional:
			details++
		default:
			consequences++
		}
	}
	if consequences+details+diffs == 0 {
		return ""
	}
	return fmt.Sprintf("\n**Left out to fit a comment: %s, %s and %s.** The text and JSON formats have all.\n",
		report.Count(consequences, "consequence"), report.Count(details, "detail"), report.Count(diffs, "diff"))
}

func markdownSummary(r *diff.Report) string {
	var out strings.Builder
	out.WriteString("## Local storage\n")
	if summary := fleetSummary(r); summary != "" {
		fmt.Fprintf(&out, "\n%s\n", report.Markdown(summary[:min(len(summary), 4096)]))
	} else if len(r.Changes)+len(r.NewWarnings) == 0 {
		out.WriteString("\nNo difference.\n")
	}
	if len(r.NewWarnings) > 0 {
		gravest := r.NewWarnings[max(0, slices.IndexFunc(r.NewWarnings, func(f finding.Finding) bool { return f.Severity == finding.Hazard }))]
		first := gravest.String()
		fmt.Fprintf(&out, "\n%s where no rendered byte changes, such as: %s\n", report.Count(r.NewWarnings.Count(gravest.Severity), "new **"+string(gravest.Severity)+"**"), report.Markdown(first[:min(len(first), 1024)]))
	}
	return out.String()
}

var meanings = map[impact.Impact]string{hazard: "the input can now erase, expose or lose data", warning: "lint warns of something new"}

func impactCounts(groups []group) (text string) {
	counts := map[impact.Impact]int{}
	for _, g := range groups {
		for _, e := range g.entries {
			counts[e.Impact] += len(g.members)
		}
	}
	if len(counts) > 0 {
		text = "\n| impact | count | meaning |\n|---|--:|---|\n"
	}
	for _, kind := range kinds {
		if counts[kind] > 0 {
			text += fmt.Sprintf("| **%s** | %d | %s |\n", kind, counts[kind], cmp.Or(kind.Meaning(), meanings[kind]))
		}
	}
	return text
}

// alarmedClusters names each cluster that has a wipe, a strand or a new finding, under the gravest of those.
func alarmedClusters(groups []group, room int) (text string) {
	const frame = 100
	byKind := map[impact.Impact][]string{}
	for _, g := range groups {
		for _, name := range g.clusters() {
			byKind[g.entries[0].Impact] = append(byKind[g.entries[0].Impact], report.Markdown(name))
		}
	}
	room -= alarms * frame
	for _, kind := range kinds[:alarms] {
		if names := byKind[kind]; len(names) > 0 {
			// Only thousands of clusters have more names than a comment takes.
			list := report.Fitting(names, room, ", ", " ")
			room, text = room-len(list), text+fmt.Sprintf("\nA **%s** in %s: %s.\n", kind, report.Count(len(names), "cluster"), list)
		}
	}
	return text
}
