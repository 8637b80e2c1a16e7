package changes

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	ansi "github.com/jedib0t/go-pretty/v6/text"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

var impactColours = map[impact.Impact]ansi.Colors{
	impact.Wipe: {ansi.FgRed}, impact.Strand: {ansi.FgRed}, impact.Recreate: {ansi.FgRed}, impact.Partial: {ansi.FgYellow}, impact.Claim: {ansi.FgYellow}, impact.Restart: {ansi.FgCyan}, impact.Update: {ansi.FgGreen},
	warning: {ansi.FgYellow}, hazard: {ansi.FgRed},
}

type textWriter struct {
	bytes.Buffer
	report.Terminal
}

// Text prints every consequence before any diff. Like diff(1), it is silent when nothing differs.
func Text(r *diff.Report, terminal report.Terminal) []byte {
	w := &textWriter{Terminal: terminal}
	if len(r.Changes)+len(r.NewWarnings) == 0 {
		return nil
	}
	if summary := fleetSummary(r); summary != "" {
		fmt.Fprintf(w, "%s\n\n", finding.Printable(summary))
	}
	groups := groupsOf(r)
	for _, t := range tablesOf(r, groups) {
		for i, heading := range t.headings {
			t.headings[i] = strings.ToUpper(heading)
		}
		fmt.Fprintf(w, "%s\n\n", strings.TrimSpace(t.rows.Text("", t.headings...)+t.rest))
	}
	for _, f := range r.NewWarnings {
		e := entryOf(f)
		if f.Cluster != "" {
			e.Message = "In " + f.Cluster + ": " + e.Message
		}
		w.consequence(e.Consequence)
	}
	for _, g := range groups {
		if clusters := g.clusters(); len(clusters) > 0 {
			fmt.Fprintln(w, w.Paint(strings.Join(wrapped(report.Count(len(clusters), "cluster")+": "+strings.Join(clusters, ", ")), "\n"), ansi.Bold))
		}
		for _, e := range g.entries {
			w.consequence(e.Consequence)
		}
		if caveat := g.caveat(); caveat != "" {
			w.note(caveat)
		}
		w.WriteByte('\n')
	}
	if notes := notesOf(r); len(notes) > 0 {
		w.note(notes...)
		w.WriteByte('\n')
	}
	for _, g := range groups {
		w.diffs(g, g.Name() != "" && !r.IsFull)
	}
	return w.Bytes()
}

// diffs prints the patches of a group's first cluster.
func (w *textWriter) diffs(g group, abridge bool) {
	if len(g.members) > 1 {
		fmt.Fprintf(w, "The diff of %s stands for %s.\n", finding.Printable(g.Name()), report.Count(len(g.members), "cluster"))
	}
	files, others := g.Files, ""
	if abridge {
		files, others = abridged(files)
	}
	for _, file := range files {
		w.patch(file.Patch)
	}
	if others != "" {
		w.note("In " + g.Name() + ", --full also shows the diff of these generated objects: " + others + ".")
	}
}

func (w *textWriter) note(notes ...string) {
	for _, note := range notes {
		w.consequence(impact.Consequence{Impact: "note", Message: note})
	}
}

func (w *textWriter) consequence(c impact.Consequence) {
	const indent = "          "
	lines := slices.Concat(wrapped(c.Message), wrapped(c.Advice))
	if c.Command != "" {
		lines = append(lines, "  "+finding.Printable(c.Command))
	}
	name := string(c.Impact)
	fmt.Fprintf(w, "%s%s%s\n", w.Paint(name, append(ansi.Colors{ansi.Bold}, impactColours[c.Impact]...)...), indent[len(name):], strings.Join(append(lines, wrapped(c.Revert)...), "\n"+indent))
}

// wrapped breaks prose at a fixed width, so that a report is the same in every window.
func wrapped(prose string) []string { return report.Wrap(prose, 90) }

func (w *textWriter) patch(patch string) {
	colours := map[byte]ansi.Colors{'-': {ansi.FgRed}, '+': {ansi.FgGreen}, '@': {ansi.FgCyan}}
	number := 0
	for line := range strings.Lines(patch) {
		style := colours[line[0]]
		if number++; number <= 2 {
			style = ansi.Colors{ansi.Bold}
		}
		fmt.Fprintln(w, w.Paint(visible(strings.TrimSuffix(line, "\n")), style...))
	}
}
