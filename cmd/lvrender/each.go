package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report/findings"
	"github.com/lvrender/lvrender/schemas/finding"
)

// printOutcomes prints a fleet's findings to stderr, and returns an error that names the clusters that failed.
func printOutcomes[T any](cmd *cobra.Command, outcomes []load.Outcome[T], warnings func(T) finding.List) error {
	found, failures := load.FindingsByCluster(outcomes, warnings)
	fmt.Fprintf(cmd.ErrOrStderr(), "%s", findings.Text(found))
	for _, err := range failures {
		printError(cmd.ErrOrStderr(), err)
	}
	var failed []string
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			failed = append(failed, outcome.Name)
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return errors.New(finding.Printable(fmt.Sprintf("%d of %d clusters failed: %s", len(failed), len(outcomes), strings.Join(failed, ", "))))
}
