package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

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

// Text returns the rows, each after the indent, under the headings if there are any.
func (t Table) Text(indent string, headings ...string) string {
	if len(headings) > 0 {
		t = append(Table{headings}, t...)
	}
	var aligned, text strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range t {
		fmt.Fprintln(writer, strings.Join(row, "\t"))
	}
	_ = writer.Flush() // A strings.Builder never fails.
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(indent + strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}
