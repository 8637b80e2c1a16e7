package diff

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Report is what a run found.
type Report struct {
	// Impacts is those of all changes, sorted by name.
	Impacts []impact.Impact `json:"impacts"`
	// Changes has the gravest first. Outside a fleet there is at most one.
	Changes []*Change `json:"changes"`
	// Unchanged and Failed name the other clusters of a fleet.
	Unchanged []string `json:"unchanged,omitempty"`
	Failed    []string `json:"failed,omitempty"`
	// NewWarnings is those of edits that change no rendered byte, and so are not among the Changes.
	NewWarnings finding.List `json:"newWarnings,omitempty"`

	// full keeps every cluster apart.
	full bool
}

// NewReport gathers outcomes. Clusters with the same change share one entry.
func NewReport(outcomes ...Outcome) *Report {
	r := &Report{Impacts: []impact.Impact{}, Changes: []*Change{}}
	seen := map[[sha256.Size]byte]*Change{}
	for _, outcome := range outcomes {
		var name []string
		if outcome.Name != "" {
			name = []string{outcome.Name}
		}
		switch {
		case outcome.Err != nil:
			r.Failed = append(r.Failed, name...)
		case len(outcome.Value.Files)+len(outcome.Value.Consequences) == 0:
			r.Unchanged, r.NewWarnings = append(r.Unchanged, name...), append(r.NewWarnings, outcome.Value.of(name).NewWarnings...)
		default:
			own := outcome.Value.of(name)
			key := own.fingerprint()
			if seen[key] == nil {
				seen[key] = new(*own)
				seen[key].Clusters, seen[key].NewWarnings, seen[key].own = nil, nil, nil
				r.Changes, r.Impacts = append(r.Changes, seen[key]), append(r.Impacts, own.Impacts...)
			}
			shared := seen[key]
			shared.Clusters, shared.NewWarnings, shared.own = append(shared.Clusters, name...), append(shared.NewWarnings, own.NewWarnings...), append(shared.own, own)
		}
	}
	slices.Sort(r.Impacts)
	r.Impacts = slices.Compact(r.Impacts)
	slices.SortStableFunc(r.Changes, func(a, b *Change) int { return gravity(a.Consequences[0].Impact) - gravity(b.Consequences[0].Impact) })
	return r
}

// of returns a copy of the change that names its cluster.
func (c *Change) of(cluster []string) *Change {
	own := new(*c)
	own.Clusters, own.NewWarnings = cluster, slices.Clone(c.NewWarnings)
	for i := range own.NewWarnings {
		own.NewWarnings[i].Cluster = own.name()
	}
	return own
}

// fingerprint covers all that a change says, but for the context in its patches and the files of its warnings.
func (c *Change) fingerprint() [sha256.Size]byte {
	sum := sha256.New()
	// Strings, lists and numbers always encode.
	_ = json.NewEncoder(sum).Encode([]any{c.Consequences, c.Shifts, c.Capacity})
	fmt.Fprintf(sum, "%q", c.Notes)
	for _, warning := range c.NewWarnings {
		warning.Cluster, warning.File, warning.Line = "", "", 0
		fmt.Fprintf(sum, "%q", warning)
	}
	for _, file := range c.Files {
		fmt.Fprintf(sum, "%q %q %q", file.Name, file.Action, file.changedLines())
	}
	return [sha256.Size]byte(sum.Sum(nil))
}

// Full returns the report with an entry for each cluster. Its text has every
// cluster's whole diff, so that patch can bring a whole fleet's output up to date.
func (r *Report) Full() *Report {
	full := new(*r)
	full.Changes, full.full = r.byCluster(), true
	return full
}

// byCluster returns each cluster's own change, the gravest first and then by name.
func (r *Report) byCluster() []*Change {
	changes := []*Change{}
	for _, change := range r.Changes {
		if changes = append(changes, change.own...); len(change.own) == 0 {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(gravity(a.Consequences[0].Impact)-gravity(b.Consequences[0].Impact), cmp.Compare(a.name(), b.name()))
	})
	return changes
}

// FailOn returns the impacts of the given names, among which "warning" stands for a new warning.
func FailOn(names []string) ([]impact.Impact, error) {
	impacts := make([]impact.Impact, len(names))
	for i, name := range names {
		if impacts[i] = impact.Impact(strings.TrimSpace(name)); impacts[i].Meaning() == "" && impacts[i] != warning {
			return nil, fmt.Errorf("%q is not an impact; use wipe, strand, recreate, partial, claim, restart, update or warning", name)
		}
	}
	return impacts, nil
}

// Fails reports whether the report has a new hazard or one of the impacts. With none given, any difference counts.
func (r *Report) Fails(on ...impact.Impact) bool {
	news := slices.Clone(r.NewWarnings)
	for _, change := range r.Changes {
		news = append(news, change.NewWarnings...)
	}
	return news.Stops() || len(news) > 0 && slices.Contains(on, warning) ||
		slices.ContainsFunc(r.Impacts, func(i impact.Impact) bool { return len(on) == 0 || slices.Contains(on, i) })
}

// Format returns the writer of a format: "text", "markdown" or "json". Only text has colour.
func Format(name string, colour bool) (func(*Report) []byte, error) {
	switch name {
	case "text":
		return func(r *Report) []byte { return text(r, colour) }, nil
	case "markdown":
		return markdown, nil
	case "json":
		return asJSON, nil
	}
	return nil, fmt.Errorf("%q is not a format; use text, markdown or json", name)
}

// fleetSummary counts a fleet's clusters, and is empty for a single one.
func (r *Report) fleetSummary() string {
	changed := 0
	for _, change := range r.Changes {
		changed += len(change.Clusters)
	}
	total := changed + len(r.Unchanged) + len(r.Failed)
	if total == 0 {
		return ""
	}
	summary := fmt.Sprintf("%s: %d changed, %d unchanged", report.Count(total, "cluster"), changed, len(r.Unchanged))
	if len(r.Failed) > 0 {
		summary += fmt.Sprintf(", %d failed and not compared (%s)", len(r.Failed), finding.Few(r.Failed, 10))
	}
	return summary + "."
}

// visible escapes what in a line of a patch could drive a terminal or reorder
// the text. It spares the rest, so that patch still takes the line.
func visible(line string) string {
	var out strings.Builder
	for i, r := range line {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(line[i:], string(r)):
			fmt.Fprintf(&out, `\x%02x`, line[i])
		case r != '\t' && r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			out.WriteString(finding.Printable(string(r)))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
