package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

var squares = map[survey.Outcome]string{
	survey.Wipe: "🟥", survey.Broken: "🟧", survey.Lost: "⬛", survey.Strand: "🟨", survey.Take: "🟩", survey.Keep: "🟦", survey.Skip: "⬜",
}

const (
	doubtSquare, riskSquare = "❓", "❗"
	// gridRoom is the most bytes that the grid takes of a comment, and gridWidth the most squares in a row.
	gridRoom, gridWidth = 12000, 60
)

// square shows what may be harmful as harmful.
func square(d survey.Row) string {
	switch {
	case risky(d):
		return riskSquare
	case !d.Certain && d.Rank > survey.Stranded:
		return doubtSquare
	}
	return squares[d.Outcome]
}

// risky reports whether a take, a keep or a skip is not the harmless thing that its outcome suggests.
func risky(d survey.Row) bool { return d.Rank == survey.DataAtRisk || d.Rank == survey.Refused }

// grid draws a row for each node, with a square for each disk, as a Markdown table.
func grid(all []node) string {
	if len(all) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n| Node | Disks |\n|---|---|\n")
	for i, n := range all {
		if out.Len() > gridRoom {
			fmt.Fprintf(&out, "| and %s | |\n", report.Count(len(all)-i, "more node"))
			break
		}
		if len(n.Disks) > gridWidth {
			n.Disks = slices.SortedStableFunc(slices.Values(n.Disks), byRank)
		}
		out.WriteString("| " + report.Markdown(n.Name) + " | ")
		for _, d := range n.Disks[:min(len(n.Disks), gridWidth)] {
			out.WriteString(square(d))
		}
		if len(n.Disks) > gridWidth {
			fmt.Fprintf(&out, " and %d more", len(n.Disks)-gridWidth)
		}
		out.WriteString(" |\n")
	}
	out.WriteString("\n")
	for _, outcome := range survey.Outcomes() {
		fmt.Fprintf(&out, "%s %s · ", squares[outcome], outcome)
	}
	return out.String() + riskSquare + " has data, or is refused · " + doubtSquare + " not certain\n"
}
