package plans

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	ansi "github.com/jedib0t/go-pretty/v6/text"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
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

var (
	bold, grave, alarming = ansi.Colors{ansi.Bold}, ansi.Colors{ansi.Bold, ansi.FgRed}, ansi.Colors{ansi.Bold, ansi.FgYellow}
	styles                = map[survey.Rank]ansi.Colors{
		survey.Wiped: grave, survey.Faulty: grave, survey.Stranded: grave, survey.DataAtRisk: alarming,
		survey.Refused: {ansi.FgYellow}, survey.Taken: {ansi.FgGreen}, survey.Kept: {ansi.FgCyan}, survey.Ignored: {ansi.Faint},
	}
)

type textWriter struct {
	bytes.Buffer
	report.Terminal
}

func text(r Report, terminal report.Terminal) []byte {
	w := &textWriter{Terminal: terminal}
	if w.Width <= 0 {
		w.Width = math.MaxInt32
	}
	for _, p := range r.detailed() {
		for _, n := range nodesOf(p) {
			w.prose(bold, "", n.Name)
			w.table(folded(n.Disks))
			w.WriteByte('\n')
		}
		for _, s := range sections(p) {
			w.section(prefix(p), s)
		}
	}
	for _, s := range r.closing() {
		w.section("", s)
	}
	w.prose(bold, "", r.summary())
	return w.Bytes()
}

func (w *textWriter) section(prefix string, s section) {
	if len(s.Items) == 0 {
		return
	}
	style := bold
	if s.alarming {
		style = alarming
	}
	w.prose(style, "", prefix+s.Title)
	for _, item := range s.Items {
		w.prose(nil, indent, item)
	}
	w.WriteByte('\n')
}

// prose writes text at a margin. An indented text's further lines are indented once more.
func (w *textWriter) prose(style ansi.Colors, margin, text string) {
	for i, line := range fit(text, w.Width-2*len(margin)) {
		w.WriteString(strings.Repeat(margin, 1+min(i, 1)) + w.Paint(line, style...) + "\n")
	}
}

func (w *textWriter) table(disks []survey.Row) {
	rows := report.Table{strings.Fields(strings.ToUpper(strings.Join(headings, " ")))}
	for _, d := range disks {
		rows = append(rows, cells(d))
	}
	// margin is where the details start. The columns that can spare it shrink until the rest fits the terminal.
	var widths [detailColumn]int
	margin := len(indent)
	for column := range widths {
		widths[column] = rows.Width(column)
		margin += widths[column] + len(gutter)
	}
	for _, column := range []int{modelColumn, holdsColumn, deviceColumn} {
		cut := min(max(margin-len(gutter)-w.Width, 0), widths[column]-len(headings[column]))
		widths[column], margin = widths[column]-cut, margin-cut
	}
	below := w.Width-margin < leastDetail
	if below {
		margin, rows[0][detailColumn] = 3*len(indent), ""
	}
	for i, row := range rows {
		line, style := indent, ansi.Colors{}
		for column, format := range []string{"%-*s", "%*s", "%-*s", "%-*s"} {
			line += fmt.Sprintf(format, widths[column], shorten(row[column], widths[column])) + gutter
		}
		if i > 0 {
			style = styles[disks[i-1].Rank]
		}
		line += w.Paint(row[outcomeColumn], style...)
		detail := fit(row[detailColumn], w.Width-margin)
		if !below && len(detail) > 0 {
			line, detail = line+strings.Repeat(" ", widths[outcomeColumn]-len(row[outcomeColumn]))+gutter+detail[0], detail[1:]
		}
		w.WriteString(strings.Join(append([]string{line}, detail...), "\n"+strings.Repeat(" ", margin)) + "\n")
	}
}

// shorten cuts a cell to a width, and marks the cut.
func shorten(cell string, width int) string {
	if letters := []rune(cell); len(letters) > width {
		return string(letters[:width-1]) + "…"
	}
	return cell
}

// fit breaks prose between words, and within a word that is wider than the terminal, as a path can be.
func fit(prose string, width int) (lines []string) {
	width = max(width, 1)
	for _, line := range report.Wrap(prose, width) {
		for letters := range slices.Chunk([]rune(line), width) {
			lines = append(lines, string(letters))
		}
	}
	return lines
}
