package plan

import (
	"bytes"
	"fmt"
	"math"
	"strings"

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

var styles = map[survey.Rank]string{
	survey.Wiped: report.Bold + ";" + report.Red, survey.Faulty: report.Bold + ";" + report.Red, survey.Stranded: report.Bold + ";" + report.Red, survey.DataAtRisk: report.Bold + ";" + report.Yellow,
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
	for _, p := range r.detailed() {
		for disks := range p.byNode() {
			w.prose(report.Bold, "", p.prefix()+disks[0].Node)
			w.table(folded(disks))
			w.WriteByte('\n')
		}
		for _, s := range p.sections() {
			w.section(p.prefix(), s)
		}
	}
	for _, s := range r.closing() {
		w.section("", s)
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
	var rows report.Table
	add := func(c []string) {
		rows.Add(c[deviceColumn], c[sizeColumn], c[modelColumn], c[holdsColumn], c[outcomeColumn], c[detailColumn])
	}
	add(strings.Fields(strings.ToUpper(strings.Join(headings, " "))))
	for _, d := range disks {
		add(cells(d))
	}
	// margin is where the details start. The columns that can spare it shrink until the rest fits the terminal.
	margin := len(indent)
	for column := range detailColumn {
		margin += rows.Width(column) + len(gutter)
	}
	for _, column := range []int{modelColumn, holdsColumn, deviceColumn} {
		width := rows.Width(column)
		rows.Shorten(column, max(width-(margin-len(gutter)-w.width), len(headings[column])))
		margin -= width - rows.Width(column)
	}
	below := w.width-margin < leastDetail
	if below {
		margin, rows[0][detailColumn] = 3*len(indent), ""
	}
	sizeWidth, outcomeWidth := rows.Width(sizeColumn), rows.Width(outcomeColumn)
	var aligned report.Table
	for _, row := range rows {
		row[sizeColumn] = fmt.Sprintf("%*s", sizeWidth, row[sizeColumn])
		aligned = append(aligned, row[:detailColumn])
	}
	for i, line := range aligned.Lines(indent) {
		outcome, detail := rows[i][outcomeColumn], fit(rows[i][detailColumn], w.width-margin)
		if i > 0 {
			line = strings.TrimSuffix(line, outcome) + w.Paint(styles[disks[i-1].Rank], outcome)
		}
		if !below && len(detail) > 0 {
			line, detail = line+strings.Repeat(" ", outcomeWidth-len(outcome))+gutter+detail[0], detail[1:]
		}
		w.WriteString(strings.Join(append([]string{line}, detail...), "\n"+strings.Repeat(" ", margin)) + "\n")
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
