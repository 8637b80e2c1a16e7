package fleet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lvrender/lvrender/schemas/finding"
)

// Findings gathers the warnings and refusals of all clusters. One that several
// share, through a common base, is given once. Other errors are returned apart.
func Findings[T any](outcomes []Outcome[T], warnings func(T) finding.List) (all finding.List, failures []error) {
	seen := map[finding.Finding]bool{}
	for _, outcome := range outcomes {
		var findings finding.List
		if outcome.Err == nil {
			findings = warnings(outcome.Value)
		} else if !errors.As(outcome.Err, &findings) {
			failures = append(failures, fmt.Errorf("%s: %w", outcome.Name, outcome.Err))
		}
		for _, f := range findings {
			if f.File = cmp.Or(f.File, outcome.Path); !seen[f] {
				seen[f], all = true, append(all, f)
			}
		}
	}
	return all, failures
}
