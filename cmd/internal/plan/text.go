package plan

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/finding"
)

// The columns of a table.
const (
	deviceColumn = iota
	sizeColumn
	modelColumn
	holdsColumn
	outcomeColumn
	detailColumn
)

const (
	indent = "  "
	gutter = "  "
	// leastDetail is the narrowest column in which a detail can be read. With less room it goes below its row.
	leastDetail = 34
)

var styles = map[survey.Rank]string{
	survey.Wiped: report.Bold + ";" + report.Red, survey.Stranded: report.Bold + ";" + report.Red, survey.TakenWithData: report.Bold + ";" + report.Yellow,
	survey.Refused: report.Yellow, survey.Taken: report.Green, survey.Kept: report.Cyan, survey.Ignored: report.Faint,
}

type textWriter struct {
	bytes.Buffer
	report.Colour
	width int
}

func text(r Report, terminal Terminal) []byte {
	w := &textWriter{Colour: report.Colour(terminal.Colour), width: terminal.Width}
	if w.width <= 0 {
		w.width = math.MaxInt32
	}
	for _, p := range r.Plans {
		for disks := range p.byNode() {
			w.prose(report.Bold, "", p.prefix()+disks[0].Node)
			w.table(disks)
			w.WriteByte('\n')
		}
		for _, s := range p.sections() {
			w.section(p.prefix(), s)
		}
	}
	w.prose(report.Bold, "", r.summary())
	return w.Bytes()
}

func (w *textWriter) section(prefix string, s section) {
	if len(s.items) == 0 {
		return
	}
	style := report.Bold
	if s.alarming {
		style += ";" + report.Yellow
	}
	w.prose(style, "", prefix+s.title)
	for _, item := range s.items {
		w.prose("", indent, item)
	}
	w.WriteByte('\n')
}

// prose writes text at a margin. An indented text's further lines are indented once more.
func (w *textWriter) prose(style, margin, text string) {
	for i, line := range fit(text, w.width-2*len(margin)) {
		w.WriteString(strings.Repeat(margin, 1+min(i, 1)) + w.Paint(style, line) + "\n")
	}
}

func (w *textWriter) table(disks []survey.Row) {
	rows := [][]string{make([]string, len(headings))}
	for i, heading := range headings {
		rows[0][i] = strings.ToUpper(heading)
	}
	for _, d := range disks {
		rows = append(rows, cells(d))
	}
	widths := make([]int, detailColumn)
	for _, row := range rows {
		for i := range widths {
			row[i] = finding.Printable(row[i])
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	w.narrow(widths)
	if w.width-span(widths)-len(gutter) < leastDetail {
		rows[0][detailColumn] = ""
	}
	w.row(rows[0], widths, "")
	for i, d := range disks {
		w.row(rows[i+1], widths, styles[d.Rank])
	}
}

// span returns the width of a row without its detail.
func span(widths []int) int {
	total := len(indent) - len(gutter)
	for _, width := range widths {
		total += width + len(gutter)
	}
	return total
}

// narrow shortens the columns that can spare it, until a row fits the terminal.
func (w *textWriter) narrow(widths []int) {
	for _, column := range []int{modelColumn, holdsColumn, deviceColumn} {
		if over := span(widths) - w.width; over > 0 {
			widths[column] = max(widths[column]-over, len(headings[column]))
		}
	}
}

func (w *textWriter) row(cells []string, widths []int, style string) {
	line := indent
	for i, width := range widths {
		cell := []rune(cells[i])
		if len(cell) > width {
			cell = append(cell[:width-1], '…')
		}
		switch padding := strings.Repeat(" ", width-len(cell)); i {
		case sizeColumn:
			line += padding + string(cell) + gutter
		case outcomeColumn:
			line += w.Paint(style, string(cell)) + padding + gutter
		default:
			line += string(cell) + padding + gutter
		}
	}
	margin := span(widths) + len(gutter)
	below := w.width-margin < leastDetail
	if below {
		margin = 3 * len(indent)
	}
	detail := fit(cells[detailColumn], w.width-margin)
	if !below && len(detail) > 0 {
		line, detail = line+detail[0], detail[1:]
	}
	w.WriteString(strings.TrimRight(line, " ") + "\n")
	for _, rest := range detail {
		w.WriteString(strings.Repeat(" ", margin) + rest + "\n")
	}
}

// fit breaks prose between words, and within a word that is wider than the terminal, as a path can be.
func fit(prose string, width int) (lines []string) {
	width = max(width, 1)
	for _, line := range report.Wrap(prose, width) {
		letters := []rune(line)
		for ; len(letters) > width; letters = letters[width:] {
			lines = append(lines, string(letters[:width]))
		}
		lines = append(lines, string(letters))
	}
	return lines
}
