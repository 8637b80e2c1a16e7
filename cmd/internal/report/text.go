package report

import (
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
)

// The styles, as parameters of ANSI's SGR sequence. Several are joined with a semicolon.
const (
	Bold   = "1"
	Faint  = "2"
	Red    = "31"
	Green  = "32"
	Yellow = "33"
	Cyan   = "36"
)

// Terminal says how text is shown.
type Terminal struct {
	Colour bool
	// Width is in columns. With 0, lines are not broken.
	Width int
}

// Paint returns text in a style. The style "" is plain.
func (t Terminal) Paint(style, text string) string {
	if !t.Colour || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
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
