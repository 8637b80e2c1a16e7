package plan

import (
	"fmt"
	"slices"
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

// table is the rows of one node.
type table struct {
	head  string
	rows  []*row
	shown bool
}

type row struct {
	*survey.Row
	table *table
	// text is "" for a row that is left out.
	text string
}

// markdown prints as much as fits a comment. Rows get room by rank, so a wipe or a strand is the last to be left out.
func markdown(r Report) []byte {
	var out strings.Builder
	out.WriteString("## Disk plan\n\n" + report.Markdown(r.summary()) + "\n" + grid(r))
	lists := markdownSections(r)
	var tables []*table
	var rows []*row
	for _, n := range nodes(r.detailed()...) {
		t := &table{head: "\n### " + report.Markdown(n.Name) + "\n\n" + markdownRow(headings) + "|---|--:|---|---|---|---|\n"}
		for i := range n.Disks {
			t.rows = append(t.rows, &row{Row: &n.Disks[i], table: t})
		}
		tables, rows = append(tables, t), append(rows, t.rows...)
	}
	if left := allot(rows, report.CommentLimit-noticeRoom-out.Len()-len(lists)); left.disks > 0 {
		fmt.Fprintf(&out, "\n**To fit a comment, this leaves out %s: %s.** The text and JSON formats have them all.\n", report.Count(left.disks, "device"), &left)
	}
	for _, t := range tables {
		if t.shown {
			out.WriteString(t.head)
		}
		for _, row := range t.rows {
			out.WriteString(row.text)
		}
	}
	return []byte(out.String() + lists)
}

// allot writes the rows that fit the room, and counts the others.
func allot(rows []*row, room int) (left tally) {
	slices.SortStableFunc(rows, func(a, b *row) int { return int(a.Rank - b.Rank) })
	for _, r := range rows {
		if left.disks == 0 {
			r.text = markdownRow(cells(*r.Row))
			if r.Rank <= survey.DataAtRisk {
				r.text = strings.Replace(r.text, "| "+verdict(*r.Row)+" |", "| **"+verdict(*r.Row)+"** |", 1)
			}
			if room -= len(r.text); !r.table.shown {
				room -= len(r.table.head)
			}
		}
		if room < 0 {
			r.text = ""
			left.add(*r.Row)
		} else {
			r.table.shown = true
		}
	}
	return left
}

func markdownRow(cells []string) string {
	text := "|"
	for _, cell := range cells {
		text += " " + report.Markdown(cell) + " |"
	}
	return text + "\n"
}

// markdownSections prints each list once, with the items of all clusters.
func markdownSections(r Report) string {
	all := (&Plan{}).sections()
	for _, p := range r.detailed() {
		for i, s := range p.sections() {
			for _, item := range s.items {
				all[i].items = append(all[i].items, p.prefix()+item)
			}
		}
	}
	var out strings.Builder
	// In a fleet the total stands for each cluster's capacity.
	for _, s := range append(all[:len(all)-1], r.closing()...) {
		if len(s.items) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n", s.title)
		}
		start := out.Len()
		for i, item := range s.items {
			if out.Len()-start > sectionRoom {
				fmt.Fprintf(&out, "- and %d more\n", len(s.items)-i)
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
