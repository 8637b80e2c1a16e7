// Package unified writes the hunks of a unified diff.
package unified

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const context = 3

// step is one line of the diff, and how many lines of each side come before it.
type step struct {
	mark          byte
	line          string
	before, after int
}

// Hunks returns the hunks that turn one text into the other, or "" if they are equal.
func Hunks(before, after string) string {
	none := func(int) string { return "" }
	return TitledHunks(before, after, none, none)
}

// Titles names the part of a text in which a line lies, or gives "". The first line is 1.
type Titles func(line int) string

// TitledHunks is Hunks with a title after each "@@", where Git puts the name of a function.
// It is that of the first changed line that has one.
func TitledHunks(before, after string, old, current Titles) string {
	steps := script(slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after)))
	var out strings.Builder
	for at := 0; at < len(steps); at++ {
		if steps[at].mark == ' ' {
			continue
		}
		last := at
		for i := at; i < len(steps) && i <= last+2*context+1; i++ {
			if steps[i].mark != ' ' {
				last = i
			}
		}
		writeHunk(&out, steps[max(at-context, 0):min(last+context+1, len(steps))], title(steps[at:last+1], old, current))
		at = last
	}
	return out.String()
}

func title(steps []step, old, current Titles) string {
	for _, s := range steps {
		var name string
		switch s.mark {
		case '-':
			name = old(s.before + 1)
		case '+':
			name = current(s.after + 1)
		}
		if name != "" {
			// A line break would end the hunk's header.
			return " " + strings.Join(strings.Fields(name), " ")
		}
	}
	return ""
}

func writeHunk(out *strings.Builder, steps []step, title string) {
	span := func(start int, other byte) string {
		count := 0
		for _, s := range steps {
			if s.mark != other {
				count++
			}
		}
		// An empty span is named after the line before it.
		return fmt.Sprintf("%d,%d", start+min(count, 1), count)
	}
	fmt.Fprintf(out, "@@ -%s +%s @@%s\n", span(steps[0].before, '+'), span(steps[0].after, '-'), title)
	for _, s := range steps {
		out.WriteByte(s.mark)
		if out.WriteString(s.line); !strings.HasSuffix(s.line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

func script(before, after []string) []step {
	var steps []step
	i, j := 0, 0
	skipTo := func(untilBefore, untilAfter int) {
		for ; i < untilBefore; i++ {
			steps = append(steps, step{'-', before[i], i, j})
		}
		for ; j < untilAfter; j++ {
			steps = append(steps, step{'+', after[j], i, j})
		}
	}
	for _, match := range common(before, after) {
		skipTo(match[0], match[1])
		steps = append(steps, step{' ', before[i], i, j})
		i, j = i+1, j+1
	}
	skipTo(len(before), len(after))
	return steps
}

// common returns the positions of the lines that stay.
func common(before, after []string) [][2]int {
	// go-diff compares runes, so each line gets one. Lines that only one side has
	// cannot stay; leaving them out spares the quadratic time of a wholesale change.
	inBefore, codes := map[string]bool{}, map[string]rune{}
	for _, line := range before {
		inBefore[line] = true
	}
	next := rune(0x10000) // Above the surrogates, which do not survive in a string.
	for _, line := range after {
		if inBefore[line] && codes[line] == 0 && next <= unicode.MaxRune {
			codes[line], next = next, next+1
		}
	}
	encode := func(lines []string) (runes []rune, positions []int) {
		for i, line := range lines {
			if code := codes[line]; code != 0 {
				runes, positions = append(runes, code), append(positions, i)
			}
		}
		return runes, positions
	}
	ours, ourPositions := encode(before)
	theirs, theirPositions := encode(after)

	differ := diffmatchpatch.New()
	// With a timeout, the result would depend on the speed of the machine.
	differ.DiffTimeout = 0
	var matches [][2]int
	i, j := 0, 0
	for _, part := range differ.DiffMainRunes(ours, theirs, false) {
		switch count := utf8.RuneCountInString(part.Text); part.Type {
		case diffmatchpatch.DiffDelete:
			i += count
		case diffmatchpatch.DiffInsert:
			j += count
		default:
			for range count {
				matches = append(matches, [2]int{ourPositions[i], theirPositions[j]})
				i, j = i+1, j+1
			}
		}
	}
	return matches
}
