package plan

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

const (
	// noticeRoom is kept for saying what was left out.
	noticeRoom = 400
	// sectionRoom is the most that one list may take, so that the tables have room.
	sectionRoom = 4000
)

// markdown prints as much as fits a comment.
func markdown(r Report) []byte {
	nodes := gravestFirst(r.detailed()...)
	var out bytes.Buffer
	out.WriteString("## Disk plan\n\n" + report.Markdown(r.summary()) + "\n" + grid(nodes))
	lists := markdownSections(r)
	tables, left := allot(nodes, report.CommentLimit-noticeRoom-out.Len()-len(lists))
	if devices, outcomes := left.words(); len(left) > 0 {
		fmt.Fprintf(&out, "\n**To fit a comment, this leaves out %s: %s.** The text and JSON formats have them all.\n", devices, outcomes)
	}
	for i, rows := range tables {
		if rows != nil {
			out.WriteString(tableHead(nodes[i]) + strings.Join(rows, ""))
		}
	}
	return append(out.Bytes(), lists...)
}

func tableHead(n node) string {
	return "\n### " + report.Markdown(n.Name) + "\n\n" + report.MarkdownRow(headings) + "|---|--:|---|---|---|---|\n"
}

// allot returns each node's rows that fit the room, or nil if none does, and counts the others.
// Rows get room by rank, so a wipe or a strand is the last to be left out.
func allot(nodes []node, room int) (tables [][]string, left tally) {
	tables, left = make([][]string, len(nodes)), tally{}
	write := func(i, j int) bool {
		d, rows := nodes[i].Disks[j], tables[i]
		text := report.MarkdownRow(cells(d))
		if d.Rank <= survey.DataAtRisk {
			text = strings.Replace(text, "| "+verdict(d)+" |", "| **"+verdict(d)+"** |", 1)
		}
		if rows == nil {
			rows, room = make([]string, len(nodes[i].Disks)), room-len(tableHead(nodes[i]))
		}
		if room -= len(text); room >= 0 {
			tables[i], rows[j] = rows, text
		}
		return room >= 0
	}
	for rank := range survey.Ignored + 1 {
		for i, n := range nodes {
			for j, d := range n.Disks {
				if d.Rank == rank && (room < 0 || !write(i, j)) {
					left[d.Outcome]++
				}
			}
		}
	}
	return tables, left
}

// markdownSections prints each list once, with the items of all clusters.
func markdownSections(r Report) string {
	all := (&Plan{}).sections()
	for _, p := range r.detailed() {
		for i, s := range p.sections() {
			for _, item := range s.Items {
				all[i].Items = append(all[i].Items, p.prefix()+item)
			}
		}
	}
	var out strings.Builder
	// In a fleet the total stands for each cluster's capacity.
	for _, s := range append(all[:len(all)-1], r.closing()...) {
		if len(s.Items) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n", s.Title)
		}
		start := out.Len()
		for i, item := range s.Items {
			if out.Len()-start > sectionRoom {
				fmt.Fprintf(&out, "- and %d more\n", len(s.Items)-i)
				break
			}
			// One item can name a thousand nodes.
			lines := fit(item, sectionRoom/4)
			if len(lines) > 1 {
				lines[0] += " …"
			}
			out.WriteString("- " + report.Markdown(lines[0]) + "\n")
		}
	}
	return out.String()
}
