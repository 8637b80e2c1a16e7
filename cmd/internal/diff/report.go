package diff

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/impact"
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

	// IsFull is set if it keeps every cluster apart.
	IsFull bool `json:"-"`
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
			key := own.Fingerprint()
			if seen[key] == nil {
				seen[key] = new(*own)
				seen[key].Clusters, seen[key].NewWarnings, seen[key].Own = nil, nil, nil
				r.Changes, r.Impacts = append(r.Changes, seen[key]), append(r.Impacts, own.Impacts...)
			}
			shared := seen[key]
			shared.Clusters, shared.NewWarnings, shared.Own = append(shared.Clusters, name...), append(shared.NewWarnings, own.NewWarnings...), append(shared.Own, own)
		}
	}
	slices.Sort(r.Impacts)
	r.Impacts = slices.Compact(r.Impacts)
	slices.SortStableFunc(r.Changes, func(a, b *Change) int { return a.Consequences[0].Impact.Gravity() - b.Consequences[0].Impact.Gravity() })
	return r
}

// of returns a copy of the change that names its cluster.
func (c *Change) of(cluster []string) *Change {
	own := new(*c)
	own.Clusters, own.NewWarnings = cluster, slices.Clone(c.NewWarnings)
	for i := range own.NewWarnings {
		own.NewWarnings[i].Cluster = own.Name()
	}
	return own
}

// Fingerprint covers all that a change says, but for the context in its patches and the files of its warnings.
func (c *Change) Fingerprint() [sha256.Size]byte {
	sum := sha256.New()
	// Strings, lists and numbers always encode.
	_ = json.NewEncoder(sum).Encode([]any{c.Consequences, c.Shifts, c.Capacity})
	fmt.Fprintf(sum, "%q", c.Notes)
	for _, warning := range c.NewWarnings {
		warning.Cluster, warning.File, warning.Line = "", "", 0
		fmt.Fprintf(sum, "%q", warning)
	}
	for _, file := range c.Files {
		fmt.Fprintf(sum, "%q %q %q", file.Name, file.Action, file.ChangedLines())
	}
	return [sha256.Size]byte(sum.Sum(nil))
}

// Full returns the report with an entry for each cluster. Its text has every
// cluster's whole diff, so that patch can bring a whole fleet's output up to date.
func (r *Report) Full() *Report {
	full := new(*r)
	full.Changes, full.IsFull = r.ByCluster(), true
	return full
}

// ByCluster returns each cluster's own change, the gravest first and then by name.
func (r *Report) ByCluster() []*Change {
	changes := []*Change{}
	for _, change := range r.Changes {
		if changes = append(changes, change.Own...); len(change.Own) == 0 {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(a.Consequences[0].Impact.Gravity()-b.Consequences[0].Impact.Gravity(), cmp.Compare(a.Name(), b.Name()))
	})
	return changes
}

// warning stands among the impacts to fail on for a new warning.
const warning = impact.Impact(finding.Warning)

// FailOn returns the impacts of the given names.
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
