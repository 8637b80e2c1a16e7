package fleet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lvrender/lvrender/schemas/finding"
)

// FindingsByCluster gathers the warnings and refusals of all clusters, each with
// the name of its cluster. Other errors are returned apart.
func FindingsByCluster[T any](outcomes []Outcome[T], warnings func(T) finding.List) (all finding.List, failures []error) {
	for _, outcome := range outcomes {
		var findings finding.List
		if outcome.Err == nil {
			findings = warnings(outcome.Value)
		} else if !errors.As(outcome.Err, &findings) {
			failures = append(failures, fmt.Errorf("%s: %w", outcome.Name, outcome.Err))
		}
		for _, f := range findings {
			f.File, f.Cluster = cmp.Or(f.File, outcome.Path), outcome.Name
			all = append(all, f)
		}
	}
	return all, failures
}

// Findings is FindingsByCluster without the clusters' names. A finding that
// several share, through a common base, is given once.
func Findings[T any](outcomes []Outcome[T], warnings func(T) finding.List) (all finding.List, failures []error) {
	findings, failures := FindingsByCluster(outcomes, warnings)
	seen := map[finding.Finding]bool{}
	for _, f := range findings {
		if f.Cluster = ""; !seen[f] {
			seen[f], all = true, append(all, f)
		}
	}
	return all, failures
}
