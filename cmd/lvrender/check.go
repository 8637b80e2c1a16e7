package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/finding"
)

// checkOutput is "render --check".
func checkOutput(cmd *cobra.Command, request load.Request, full, showSecrets bool) error {
	write, err := reportWriter(cmd, "text", full)
	if err != nil {
		return err
	}
	outcomes, err := diff.Check(request)
	if err != nil {
		return err
	}
	if showSecrets {
		diff.ShowSecrets(outcomes)
	}
	if err = printReport(cmd, outcomes, write); errors.Is(err, exitDifferent) {
		fmt.Fprintf(cmd.ErrOrStderr(), "lvrender: %s is not what the input renders to; run this again without --check, and delete any extra file that is left\n",
			finding.Printable(request.Options.OutputDir))
	}
	return err
}
