package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/diff"
	"github.com/lvrender/lvrender/schemas/finding"
)

// checkOutput is "render --check".
func checkOutput(cmd *cobra.Command, paths []string, options render.Options, each, full, showSecrets bool) error {
	write, err := reportWriter(cmd, "text", full)
	if err != nil {
		return err
	}
	outcomes := make([]diff.Outcome, 1)
	if each {
		outcomes, err = diff.CheckEach(paths, options, progress(cmd))
	} else {
		outcomes[0].Value, err = diff.Check(paths, options)
	}
	if err != nil {
		return err
	}
	if showSecrets {
		diff.ShowSecrets(outcomes)
	}
	if err = printReport(cmd, outcomes, write); errors.Is(err, exitDifferent) {
		fmt.Fprintf(cmd.ErrOrStderr(), "lvrender: %s is not what the input renders to; run this again without --check, and delete any extra file that is left\n",
			finding.Printable(options.OutputDir))
	}
	return err
}
