package report

import (
	"math"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
)

// CommentLimit is the longest comment that GitHub takes. Bytes are counted, which are never fewer than characters.
const CommentLimit = 65536

// Piece is a part of a comment that is printed whole or not at all.
type Piece struct {
	Text string
	// Heading is that of its section, which is printed with the first piece that is.
	Heading *Piece
	// Turn is when it gets room. Once a piece is left out, none of a later turn takes its place, unless it was Optional.
	Turn            int
	Optional, Shown bool
}

// Allot marks the pieces that fit a number of bytes as Shown.
func Allot(pieces []*Piece, room int) {
	last := math.MaxInt
	for _, p := range slices.SortedStableFunc(slices.Values(pieces), func(a, b *Piece) int { return a.Turn - b.Turn }) {
		cost := len(p.Text)
		if !p.Heading.Shown {
			cost += len(p.Heading.Text)
		}
		if cost <= room && p.Turn <= last {
			p.Shown, p.Heading.Shown, room = true, true, room-cost
		} else if !p.Optional {
			last = min(last, p.Turn)
		}
	}
}

// Join returns the pieces that are shown, under their headings.
func Join(pieces []*Piece) string {
	var out strings.Builder
	var heading *Piece
	for _, p := range pieces {
		if !p.Shown {
			continue
		}
		if p.Heading != heading {
			heading = p.Heading
			out.WriteString(heading.Text)
		}
		out.WriteString(p.Text)
	}
	return out.String()
}

// Fitting is [finding.Some] for as many items as fit a number of bytes. It gives at least one.
func Fitting(items []string, room int, between, beforeRest string) string {
	fit := 0
	for ; fit < len(items) && len(items[fit]+between) <= room; fit++ {
		room -= len(items[fit] + between)
	}
	return finding.Some(items, max(fit, 2), between, beforeRest)
}
