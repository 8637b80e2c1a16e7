package report

import (
	"strings"

	ansi "github.com/jedib0t/go-pretty/v6/text"

	"github.com/lvrender/lvrender/schemas/finding"
)

// Terminal says how text is shown.
type Terminal struct {
	Colour bool
	// Width is in columns. With 0, lines are not broken.
	Width int
}

// Paint returns a line in a style, if the terminal shows colour.
func (t Terminal) Paint(line string, style ...ansi.Color) string {
	if !t.Colour {
		return line
	}
	return ansi.Escape(line, ansi.Colors(style).EscapeSeq())
}

// Wrap makes prose printable and breaks it between words. A word that is wider than the width has a line to itself.
// Wrappers in libraries break at a hyphen or within a long word, after which a flag or a path cannot be copied.
func Wrap(prose string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(finding.Printable(prose)) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
