package plans

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/finding"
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
	var rows, legend []string
	for _, n := range all {
		if len(n.Disks) > gridWidth {
			n.Disks = slices.SortedStableFunc(slices.Values(n.Disks), byRank)
		}
		var row []string
		for _, d := range n.Disks {
			row = append(row, square(d))
		}
		rows = append(rows, report.Markdown(n.Name)+" | "+finding.Some(row, gridWidth, "", " "))
	}
	for _, outcome := range survey.Outcomes() {
		legend = append(legend, squares[outcome]+" "+string(outcome))
	}
	const nextRow = " |\n| "
	return "\n| Node | Disks |\n|---|---|\n| " + report.Fitting(rows, gridRoom, nextRow, nextRow) + " |\n\n" +
		strings.Join(append(legend, riskSquare+" has data, or is refused", doubtSquare+" not certain"), " · ") + "\n"
}
