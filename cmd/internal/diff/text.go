package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

var impactColours = map[impact.Impact]string{
	impact.Wipe: report.Red, impact.Strand: report.Red, impact.Recreate: report.Red, impact.Partial: report.Yellow, impact.Claim: report.Yellow, impact.Restart: report.Cyan, impact.Update: report.Green,
	warning: report.Yellow, hazard: report.Red,
}

type textWriter struct {
	bytes.Buffer
	report.Colour
}

// text prints every consequence before any diff. Like diff(1), it is silent when nothing differs.
func text(r *Report, colour bool) []byte {
	w := &textWriter{Colour: report.Colour(colour)}
	if len(r.Changes)+len(r.NewWarnings) == 0 {
		return nil
	}
	if summary := r.fleetSummary(); summary != "" {
		fmt.Fprintf(w, "%s\n\n", finding.Printable(summary))
	}
	for _, f := range r.NewWarnings {
		e := entryOf(f)
		if f.Cluster != "" {
			e.Message = "In " + f.Cluster + ": " + e.Message
		}
		w.consequence(e.Consequence)
	}
	groups := r.groups()
	for _, g := range groups {
		if clusters := g.clusters(); len(clusters) > 0 {
			fmt.Fprintln(w, w.Paint(report.Bold, finding.Printable(report.Count(len(clusters), "cluster")+": "+strings.Join(clusters, ", "))))
		}
		for _, e := range slices.Concat(g.entries(), g.others()) {
			w.consequence(e.Consequence)
		}
		for _, remark := range g.remarks() {
			w.consequence(impact.Consequence{Impact: "note", Message: remark})
		}
		w.WriteByte('\n')
	}
	for _, g := range groups {
		w.diffs(g)
	}
	return w.Bytes()
}

// diffs prints the patches of a group's first cluster. Of a large group's it prints a page, with the user's own objects first.
func (w *textWriter) diffs(g group) {
	const page = 120
	clusters, room := g.clusters(), math.MaxInt
	if len(clusters) > 1 {
		fmt.Fprintf(w, "The diff of %s stands for %s.\n", finding.Printable(g.name()), report.Count(len(clusters), "cluster"))
	}
	files := g.Files
	if len(clusters) > smallGroup {
		room, files = page, slices.SortedStableFunc(slices.Values(byObject(files, page)), func(a, b File) int { return a.interest() - b.interest() })
	}
	var left []string
	for _, file := range files {
		if lines := strings.Count(file.Patch, "\n"); lines > room {
			left = append(left, cmp.Or(file.Object, file.Name))
		} else {
			w.patch(file.Patch)
			room -= lines
		}
	}
	if len(left) > 0 {
		fmt.Fprintln(w, strings.Join(wrapped("--full also shows the diff of "+finding.Few(left, smallGroup)+"."), "\n"))
	}
}

// interest is 0 for a volume or set, which is what a reviewer must see, and 1 for what follows from those.
func (f File) interest() int {
	if kind, _, _ := strings.Cut(f.Object, "/"); kind == schemas.VolumeKind || kind == schemas.SetKind {
		return 0
	}
	return 1
}

func (w *textWriter) consequence(c impact.Consequence) {
	const indent = "          "
	lines := slices.Concat(wrapped(c.Message), wrapped(c.Advice))
	if c.Command != "" {
		lines = append(lines, "  "+finding.Printable(c.Command))
	}
	name := string(c.Impact)
	fmt.Fprintf(w, "%s%s%s\n", w.Paint(strings.TrimSuffix(report.Bold+";"+impactColours[c.Impact], ";"), name), indent[len(name):], strings.Join(append(lines, wrapped(c.Revert)...), "\n"+indent))
}

// wrapped breaks prose at a fixed width, so that a report is the same in every window.
func wrapped(prose string) []string { return report.Wrap(prose, 90) }

func (w *textWriter) patch(patch string) {
	colours := map[byte]string{'-': report.Red, '+': report.Green, '@': report.Cyan}
	number := 0
	for line := range strings.Lines(patch) {
		style := colours[line[0]]
		if number++; number <= 2 {
			style = report.Bold
		}
		fmt.Fprintln(w, w.Paint(style, visible(strings.TrimSuffix(line, "\n"))))
	}
}
