package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// spot is a value in a file's text, with its quotes.
type spot struct{ start, end int }

// wipeOn matches force wipe with any spelling of true.
var wipeOn = lazy.Regexp(wipeField + `["']?\s*:\s*((?i)true|yes|on|y)\b`)

// spots returns, from the last to the first, where a text has the value that a change replaces or follows.
func spots(text string, c change) (found []spot) {
	if c.name == wipeField {
		for _, match := range wipeOn().FindAllStringSubmatchIndex(text, -1) {
			found = append(found, spot{match[2], match[3]})
		}
	} else {
		for _, value := range append([]string{c.old}, c.beside...) {
			found = append(found, occurrences(text, value)...)
		}
	}
	slices.SortFunc(found, func(a, b spot) int { return b.start - a.start })
	return found
}

// occurrences leaves out a value that is a part of a longer one, as worker-1 is of worker-10.
func occurrences(text, value string) (found []spot) {
	for from := 0; value != ""; {
		i := strings.Index(text[from:], value)
		if i < 0 {
			break
		}
		s := spot{from + i, from + i + len(value)}
		if from = s.end; s.start > 0 && s.end < len(text) && text[s.start-1] == text[s.end] && strings.ContainsAny(text[s.end:s.end+1], `"'`) {
			s = spot{s.start - 1, s.end + 1}
		}
		if s.end == len(text) || strings.ContainsAny(text[s.end:s.end+1], " \t\r\n,]}") {
			found = append(found, s)
		}
	}
	return found
}

// blockItem matches what stands before an item of a list that has a line for each.
var blockItem = lazy.Regexp(`^ *-[ \t]+$`)

// splices returns the text with the change made at a spot: first in the neighbour's style, then quoted, for a value that needs it.
func splices(text string, at spot, c change) (results []string) {
	quote := ""
	if first := text[at.start]; first == '"' || first == '\'' {
		quote = string(first)
	}
	for _, item := range slices.Compact([]string{quote + c.new + quote, strconv.Quote(c.new)}) {
		if c.old != "" {
			results = append(results, text[:at.start]+item+text[at.end:])
		} else {
			results = append(results, insert(text, at, item))
		}
	}
	return results
}

// insert puts an item into the list that has the spot.
func insert(text string, at spot, item string) string {
	start := strings.LastIndexAny(text[:at.start], "\r\n") + 1
	end := at.end + strings.IndexAny(text[at.end:]+"\n", "\r\n")
	lead, newline := text[start:at.start], "\n"
	if strings.HasSuffix(text[:start], "\r\n") {
		newline = "\r\n"
	}
	switch {
	case blockItem().MatchString(lead):
		return text[:end] + newline + lead + item + text[end:]
	case strings.TrimSpace(lead) != "":
		return text[:at.end] + ", " + item + text[at.end:]
	case strings.Contains(text[at.end:end], "#"):
		// The comment stays with its own item.
		return text[:start] + lead + item + "," + newline + text[start:]
	}
	return text[:at.end] + "," + newline + lead + item + text[at.end:]
}
