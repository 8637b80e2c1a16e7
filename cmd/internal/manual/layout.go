package manual

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// The patterns are compiled on first use, so that no other command pays for them.
var (
	listItem = lazy.Regexp(`^ *([-*]|\d+\.) +`)
	// A code span comes first, so that what looks like a link inside one is left alone.
	spanOrLink = lazy.Regexp("`[^`]*`|\\[((?:`[^`]*`|[^][`])+)\\]\\(([^() ]+)\\)")
	citation   = lazy.Regexp(`"(lvrender explain ([a-z-]+))"`)
	tableRule  = lazy.Regexp(`^[-|: ]+$`)
)

// LayOut fits Markdown to a terminal that has so many columns. It fills paragraphs, fits tables and spells out links.
// Headings and code spans keep their marks, which read well, and a line of code is never broken.
func LayOut(source string, columns int) string {
	var out []string
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	// take consumes the first line, and those after it for as long as they belong with it.
	take := func(belongs func(string) bool) []string {
		count := 1
		for count < len(lines) && belongs(lines[count]) {
			count++
		}
		block := lines[:count]
		lines = lines[count:]
		return block
	}
	margin := 0 // where the text of the latest paragraph or list item starts
	for len(lines) > 0 {
		switch line := lines[0]; {
		case isFence(line):
			for _, code := range take(func(line string) bool { return !isFence(line) })[1:] {
				out = append(out, "    "+code)
			}
			lines = lines[min(1, len(lines)):]
		case isBlank(line) || isHeading(line) || indent(line) >= margin+4:
			out, lines = append(out, line), lines[1:]
		case isRow(line):
			out = append(out, table(take(isRow), columns)...)
		default:
			lead := line[:max(indent(line), len(listItem().FindString(line)))]
			margin = len(lead)
			out = append(out, fill(lead, strings.Join(take(continuesProse), " ")[margin:], columns)...)
		}
	}
	for i, line := range out {
		out[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(out, "\n") + "\n"
}

func indent(line string) int     { return len(line) - len(strings.TrimLeft(line, " ")) }
func isBlank(line string) bool   { return indent(line) == len(line) }
func isHeading(line string) bool { return strings.HasPrefix(line, "#") }
func isFence(line string) bool   { return strings.HasPrefix(line[indent(line):], "```") }
func isRow(line string) bool     { return strings.HasPrefix(line[indent(line):], "|") }

func continuesProse(line string) bool {
	return !isBlank(line) && !isHeading(line) && !isFence(line) && !isRow(line) && !listItem().MatchString(line)
}

// fill breaks prose into lines. The first starts with lead, and the others are indented as far.
func fill(lead, prose string, columns int) []string {
	// A command that prints another page stays on one line, so that it can be copied.
	const command, unbroken = "lvrender explain ", "lvrender+explain+"
	prose = strings.Join(strings.Fields(spellOutLinks(prose)), " ")
	lines := report.Wrap(strings.ReplaceAll(prose, command, unbroken), columns-len(lead))
	for i, line := range lines {
		lines[i], lead = lead+strings.ReplaceAll(line, unbroken, command), strings.Repeat(" ", len(lead))
	}
	return lines
}

// spellOutLinks says where each link leads, for a reader who has the program but not the repository.
func spellOutLinks(prose string) string {
	return spanOrLink().ReplaceAllStringFunc(prose, func(match string) string {
		parts := spanOrLink().FindStringSubmatch(match)
		text, target := parts[1], parts[2]
		file, _, _ := strings.Cut(target, "#")
		page, isPage := strings.CutSuffix(file, ".md")
		command := "lvrender explain " + page
		switch {
		case target == "":
			return match
		case file == "":
			return text
		case strings.Contains(target, "://"):
			return text + " (" + target + ")"
		case isPage && text == command:
			return `"` + command + `"`
		case isPage && !strings.Contains(page, "/"):
			return text + " (" + command + ")"
		}
		if file = path.Join("docs", file); strings.Trim(text, "`") == file {
			return text + " (in lvrender's source)"
		}
		return text + " (" + file + " in lvrender's source)"
	})
}

// leastCell is the narrowest column into which prose is filled.
const leastCell = 16

// table lines the columns up, and fills the widest into several lines where it must. If the words
// themselves do not fit side by side, each row becomes its first cell, with the others below it.
func table(lines []string, columns int) []string {
	var rows report.Table
	for _, line := range lines {
		if !tableRule().MatchString(line) {
			rows = append(rows, cells(line))
		}
	}
	tooWide := func(line string) bool { return utf8.RuneCountInString(line) > columns }
	if fitting := sort.Search(columns, func(i int) bool { return slices.ContainsFunc(grid(rows, leastCell+i), tooWide) }); fitting > 0 {
		return grid(rows, leastCell+fitting-1)
	}
	var out []string
	header := rows[0]
	for i, row := range rows[1:] {
		if i > 0 {
			out = append(out, "")
		}
		out = append(out, fill("  ", row[0], columns)...)
		for j := 1; j < min(len(row), len(header)); j++ {
			if cell := row[j]; cell != "" {
				out = append(out, fill("      ", header[j]+": "+cell, columns)...)
			}
		}
	}
	return out
}

// grid fills each cell into a column of at most this width. If any takes several lines, blank ones set the rows apart.
func grid(rows report.Table, width int) []string {
	var filled report.Table
	for _, row := range rows {
		start := len(filled)
		for i, cell := range row {
			for j, line := range fill("", cell, width) {
				if start+j == len(filled) {
					filled = append(filled, make([]string, len(row)))
				}
				filled[start+j][i] = line
			}
		}
		filled = append(filled, make([]string, len(row)))
	}
	if len(filled) == 2*len(rows) {
		return rows.Lines("  ")
	}
	return filled[:len(filled)-1].Lines("  ")
}

func cells(row string) []string {
	const escapedBar = "\x00"
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, escapedBar)
	all := strings.Split(strings.TrimSuffix(row[1:], "|"), "|")
	for i, cell := range all {
		all[i] = spellOutLinks(strings.ReplaceAll(strings.TrimSpace(cell), escapedBar, "|"))
	}
	return all
}
