package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/lvrender/lvrender/schemas/finding"
)

// Table is rows of cells.
type Table [][]string

// Add appends a row. Cells may quote the cluster, so control characters are escaped.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = finding.Printable(fmt.Sprint(cell))
	}
	*t = append(*t, row)
}

// Width returns that of a column's widest cell.
func (t Table) Width(column int) (width int) {
	for _, row := range t {
		width = max(width, utf8.RuneCountInString(row[column]))
	}
	return width
}

// Lines returns the rows with their columns aligned, each after the indent.
func (t Table) Lines(indent string) (lines []string) {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range t {
		fmt.Fprintln(writer, strings.Join(row, "\t"))
	}
	_ = writer.Flush() // A strings.Builder never fails.
	for line := range strings.Lines(aligned.String()) {
		lines = append(lines, indent+strings.TrimRight(line, " \n"))
	}
	return lines
}

// Text returns the lines, under the headings if there are any.
func (t Table) Text(indent string, headings ...string) string {
	if len(headings) > 0 {
		t = append(Table{headings}, t...)
	}
	return strings.Join(append(t.Lines(indent), ""), "\n")
}

// Markdown returns the table under the headings.
func (t Table) Markdown(headings ...string) string {
	lines := []string{MarkdownRow(headings), strings.Repeat("|---", len(headings)) + "|\n"}
	for _, row := range t {
		lines = append(lines, MarkdownRow(row))
	}
	return strings.Join(lines, "")
}

// MarkdownRow returns one line of a table, with its cells escaped, and those of some columns in bold.
func MarkdownRow(cells []string, bold ...int) string {
	text := "|"
	for column, cell := range cells {
		if cell = Markdown(cell); slices.Contains(bold, column) {
			cell = "**" + cell + "**"
		}
		text += " " + cell + " |"
	}
	return text + "\n"
}
