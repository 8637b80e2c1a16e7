package load

import (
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
			if f.Cluster = outcome.Name; f.File == "" && f.Cluster != "" && len(outcome.Paths) > 0 {
				f.File = outcome.Paths[0]
			}
			all = append(all, f)
		}
	}
	return all, failures
}
