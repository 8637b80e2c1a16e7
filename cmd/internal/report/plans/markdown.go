package plans

import (
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

const (
	// noticeRoom is kept for saying what was left out.
	noticeRoom = 400
	// sectionRoom is the most that one list may take, so that the tables have room.
	sectionRoom = 4000
)

// markdown prints as much as fits a comment. Rows get room by rank, so a wipe or a strand is the last to be left out.
func markdown(r Report, _ report.Terminal) []byte {
	nodes := gravestFirst(r.detailed()...)
	lead, lists := "## Disk plan\n\n"+report.Markdown(r.summary())+"\n"+grid(nodes), markdownSections(r)
	var rows []*report.Piece
	var outcomes []survey.Outcome
	for _, n := range nodes {
		heading := &report.Piece{Text: "\n### " + report.Markdown(n.Name) + "\n\n" + report.MarkdownRow(headings) + "|---|--:|---|---|---|---|\n"}
		for _, d := range n.Disks {
			var bold []int
			if d.Rank <= survey.DataAtRisk {
				bold = []int{outcomeColumn}
			}
			rows, outcomes = append(rows, &report.Piece{Text: report.MarkdownRow(cells(d), bold...), Heading: heading, Turn: int(d.Rank)}), append(outcomes, d.Outcome)
		}
	}
	report.Allot(rows, report.CommentLimit-noticeRoom-len(lead)-len(lists))
	left := tally{}
	for i, row := range rows {
		if !row.Shown {
			left[outcomes[i]]++
		}
	}
	if devices, parts := left.words(); len(left) > 0 {
		lead += fmt.Sprintf("\n**To fit a comment, this leaves out %s: %s.** The text and JSON formats have them all.\n", devices, parts)
	}
	return []byte(lead + report.Join(rows) + lists)
}

// markdownSections prints each list once, with the items of all clusters.
func markdownSections(r Report) string {
	all := sections(&plan.Plan{})
	for _, p := range r.detailed() {
		for i, s := range sections(p) {
			for _, item := range s.Items {
				all[i].Items = append(all[i].Items, prefix(p)+item)
			}
		}
	}
	var out strings.Builder
	// In a fleet the total stands for each cluster's capacity.
	for _, s := range append(all[:len(all)-1], r.closing()...) {
		items := make([]string, len(s.Items))
		for i, item := range s.Items {
			// One item can name a thousand nodes.
			lines := fit(item, sectionRoom/4)
			if items[i] = report.Markdown(lines[0]); len(lines) > 1 {
				items[i] += " …"
			}
		}
		if len(items) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n- %s\n", s.Title, report.Fitting(items, sectionRoom, "\n- ", "\n- "))
		}
	}
	return out.String()
}
