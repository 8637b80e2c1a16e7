package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// noticeRoom is kept for saying what was left out.
const noticeRoom = 420

// need is the order in which the pieces of a comment get room, after the summary.
type need int

const (
	alarms      need = iota // Wipes, strands and new warnings, without their advice.
	firstAdvice             // An alarm's advice, the first time that it is given.
	remarks                 // What an alarming group adds about its other clusters.
	milder                  // The other consequences.
	details                 // Advice that was given before with another command, and the other remarks.
	diffs
)

// piece is a part of a comment that is printed whole or not at all.
type piece struct {
	text  string
	need  need
	group int
	// order is its turn among the pieces of its need, the gravest first.
	order int
	// parent is the piece that it explains, or nil.
	parent *piece
	// isAdvice is set for what is printed under one group only, and repeats once another group has it.
	isAdvice, repeats bool
	shown             bool
}

// markdown prints as much as fits a comment. The summary names every cluster that has an alarm, whatever else is left out.
func markdown(r *Report) []byte {
	groups := r.groups()
	summary := markdownSummary(r, groups)
	headings := make([]string, len(groups))
	var pieces []*piece
	advised := map[string]bool{}
	for i, g := range groups {
		if headings[i] = "\n"; g.name() != "" {
			clusters := g.clusters()
			headings[i] = fmt.Sprintf("\n### %s: %s\n\n", report.Count(len(clusters), "cluster"), report.Markdown(finding.Few(clusters, smallGroup)))
		}
		pieces = append(pieces, g.pieces(i, advised)...)
	}
	allot(pieces, headings, report.CommentLimit-noticeRoom-len(summary))
	out := []byte(summary + leftOut(pieces, groups))
	for _, p := range pieces {
		if p.shown {
			out, headings[p.group] = append(out, headings[p.group]+p.text...), ""
		}
	}
	return out
}

// pieces returns all that there is to say of a group, in the order in which it is printed.
func (g group) pieces(at int, advised map[string]bool) (pieces []*piece) {
	add := func(p piece) *piece {
		p.group, pieces = at, append(pieces, &p)
		return &p
	}
	for _, e := range g.entries() {
		item, advice := markdownItem(e.Consequence), markdownAdvice(e.Consequence)
		own, below := piece{text: item, need: alarms, order: e.rank}, piece{text: advice, need: firstAdvice, isAdvice: true}
		if e.rank == calmRank {
			own.need, own.order = milder, slices.Index(impact.All(), e.Impact)
			below.need, below.order = own.need, own.order
		}
		if advised[e.Advice+e.Revert] {
			below.need, below.order = details, 0
		}
		advised[e.Advice+e.Revert], below.parent = true, add(own)
		if advice != "" {
			add(below)
		}
	}
	first, when := pieces[0], details
	if g.rank() < calmRank {
		when = remarks
	}
	for _, e := range g.others() {
		add(piece{text: markdownItem(e.Consequence), need: when, order: 1, parent: first})
	}
	for _, remark := range g.remarks() {
		add(piece{text: "- " + report.Markdown(remark) + "\n", need: when, parent: first})
	}
	if clusters := g.clusters(); len(clusters) > smallGroup {
		add(piece{text: fmt.Sprintf("\n<details><summary>all %d clusters</summary>\n\n%s\n\n</details>\n", len(clusters), report.Markdown(strings.Join(clusters, ", "))), need: details, parent: first})
	}
	for _, file := range g.Files {
		add(piece{text: markdownDiff(file), need: diffs})
	}
	return pieces
}

// allot marks the pieces that fit. A group's heading is paid for by the first piece that it shows.
func allot(pieces []*piece, headings []string, room int) {
	headings = slices.Clone(headings)
	var lost *piece
	advisedIn := map[string]int{}
	for _, p := range slices.SortedStableFunc(slices.Values(pieces), func(a, b *piece) int { return cmp.Or(int(a.need-b.need), a.order-b.order) }) {
		if group, given := advisedIn[p.text]; given && group != p.group {
			p.repeats = true
			continue
		}
		// Once a consequence is left out, nothing milder may be shown in its place.
		blocked := lost != nil && (lost.need != p.need || lost.order != p.order) && p.parent == nil || p.parent != nil && !p.parent.shown
		if cost := len(headings[p.group]) + len(p.text); !blocked && cost <= room {
			p.shown, headings[p.group], room = true, "", room-cost
			if p.isAdvice {
				advisedIn[p.text] = p.group
			}
		} else if lost == nil && !p.isAdvice && (p.need == alarms || p.need == milder) {
			lost = p
		}
	}
}

// leftOut says what did not fit or is not repeated, or is "".
func leftOut(pieces []*piece, groups []group) string {
	lost, seen := map[need]int{}, map[int]bool{}
	notice := ""
	for _, p := range pieces {
		switch {
		case p.shown:
			seen[p.group] = true
		case p.parent != nil && !p.parent.shown:
		case p.repeats:
			notice = "\nAdvice that applies to several sections is given only in the first.\n"
		case p.isAdvice:
			lost[details]++
		default:
			lost[p.need]++
		}
	}
	if len(lost) == 0 {
		return notice
	}
	notice += fmt.Sprintf("\n**Left out to fit a comment: %s and %s.**", report.Count(lost[alarms]+lost[milder], "consequence"), report.Count(lost[diffs], "diff"))
	unseen := 0
	for i, g := range groups {
		if !seen[i] {
			unseen += len(g.clusters())
		}
	}
	if unseen > 0 {
		notice += fmt.Sprintf(" That leaves %s without a section below.", report.Count(unseen, "changed cluster"))
	}
	if lost[remarks]+lost[details] > 0 {
		notice += " Some advice and details are left out too."
	}
	return notice + " The text and JSON formats have all.\n"
}

var meanings = map[impact.Impact]string{hazard: "the input can now erase, expose or lose data", warning: "lint warns of something new"}

func markdownSummary(r *Report, groups []group) string {
	var out strings.Builder
	out.WriteString("## Local storage\n")
	if summary := r.fleetSummary(); summary != "" {
		fmt.Fprintf(&out, "\n%s\n", report.Markdown(summary[:min(len(summary), 4096)]))
	} else if len(r.Changes)+len(r.NewWarnings) == 0 {
		out.WriteString("\nNo difference.\n")
	}
	if len(r.NewWarnings) > 0 {
		gravest := r.NewWarnings[max(0, slices.IndexFunc(r.NewWarnings, func(f finding.Finding) bool { return f.Severity == finding.Hazard }))]
		first := gravest.String()
		fmt.Fprintf(&out, "\n%s where no rendered byte changes, such as: %s\n", report.Count(r.NewWarnings.Count(gravest.Severity), "new **"+string(gravest.Severity)+"**"), report.Markdown(first[:min(len(first), 1024)]))
	}
	counts := map[impact.Impact]int{}
	for _, change := range r.byCluster() {
		for _, e := range change.entries() {
			counts[e.Impact] += max(len(change.Clusters), 1)
		}
	}
	if len(counts) > 0 {
		out.WriteString("\n| impact | count | meaning |\n|---|--:|---|\n")
	}
	for _, kind := range slices.Insert(impact.All(), len(alarming), hazard, warning) {
		if counts[kind] > 0 {
			fmt.Fprintf(&out, "| **%s** | %d | %s |\n", kind, counts[kind], cmp.Or(kind.Meaning(), meanings[kind]))
		}
	}
	return out.String() + alarmedClusters(groups, report.CommentLimit-noticeRoom-out.Len())
}

// alarmedClusters names each cluster that has a wipe, a strand or a new warning, under the gravest of those.
func alarmedClusters(groups []group, room int) (text string) {
	const frame = 100
	byRank := make([][]string, calmRank+1)
	for _, g := range groups {
		for _, name := range g.clusters() {
			byRank[g.rank()] = append(byRank[g.rank()], report.Markdown(name))
		}
	}
	room -= calmRank * frame
	for rank, what := range []string{"A **wipe**", "A **strand**", "A new **hazard** or **warning**"} {
		names, fit := byRank[rank], 0
		// Only thousands of clusters have more names than a comment takes.
		for ; fit < len(names) && len(names[fit])+2 <= room; fit++ {
			room -= len(names[fit]) + 2
		}
		if len(names) > 0 {
			text += fmt.Sprintf("\n%s in %s: %s.\n", what, report.Count(len(names), "cluster"), finding.Few(names, max(fit, 2)))
		}
	}
	return text
}
