package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newDiffCommand() *cobra.Command {
	var request load.Request
	var base, format string
	var failOn []string
	var full, showSecrets bool
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --base REF PATH...}",
		Short: "Say what a change will do to the disks",
		Long: `Compare two inputs, or the work tree with a Git revision, and print the
consequences and a unified diff. Rendered output is taken as it is, and anything
else is rendered. With --each, OLD and NEW are directories of clusters; with
--base too, give one such directory, or a PATH per cluster. Clusters whose changes
differ only in their own host names and disks are reported once, unless --full is given.
With hardware, from the RenderConfig or --hardware, each side is judged on its own
revision's, and the consequences name real disks, PVs and claims.

Exit 1 on any difference, or with --fail-on only on those impacts: wipe, strand,
recreate, partial, claim, restart, update, and warning for a new warning. A new
hazard always exits 1. See "lvrender explain reviewing-changes".`,
		Example: `  lvrender diff --base origin/main storage/
  lvrender diff rendered/ storage/ --hardware hardware/ --fail-on strand,wipe,warning
  lvrender diff --each --base origin/main clusters/ --format markdown`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			write, formatErr := reportWriter(cmd, format, full)
			fatal, err := diff.FailOn(failOn)
			if err = errors.Join(formatErr, err, emptyFlag(cmd, "base", base == ""), emptyFlag(cmd, "fail-on", len(failOn) == 0)); err != nil {
				return usageError(cmd, err)
			}
			ctx := cmd.Context()
			if base != "" {
				// An interrupted run must still end the git processes that it started.
				var stop func()
				ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
				defer stop()
			}
			request.Paths, request.Progress = paths, progress(cmd)
			outcomes, err := diff.Run(ctx, request, base)
			if err != nil {
				return err
			}
			if showSecrets {
				diff.ShowSecrets(outcomes)
			}
			return printReport(cmd, outcomes, write, fatal...)
		},
	}
	inputFlags(cmd, &request)
	hardwareFlag(cmd, &request.Hardware)
	cmd.Flags().StringVar(&base, "base", "", "take the old side from the Git revision `REF`")
	cmd.Flags().StringVar(&format, "format", "text", "text, markdown or json")
	cmd.Flags().StringSliceVar(&failOn, "fail-on", nil, "exit 1 only on the impacts in this comma-separated `LIST`")
	cmd.Flags().BoolVar(&full, "full", false, fullUsage)
	cmd.Flags().BoolVar(&showSecrets, "show-secrets", false, showSecretsUsage)
	completeWith(cmd, "format", "text", "markdown", "json")
	var names []string
	for _, i := range impact.All() {
		names = append(names, string(i)+"\t"+i.Meaning())
	}
	completeWith(cmd, "fail-on", append(names, "warning\ta warning that the old input does not raise")...)
	return cmd
}

const fullUsage = "report each cluster apart, with its whole diff, which patch -p1 takes"

const showSecretsUsage = "print the values of Secrets, which are otherwise hidden"

func reportWriter(cmd *cobra.Command, format string, full bool) (func(*diff.Report) []byte, error) {
	write, err := diff.Format(format, wantsColour(cmd))
	switch {
	case err != nil || !full:
		return write, err
	case format == "markdown":
		return nil, errors.New("--full would not fit a comment; use it with --format text or json")
	}
	return func(report *diff.Report) []byte { return write(report.Full()) }, nil
}

// emptyFlag refuses a flag whose value is missing, as from an unset variable in CI.
func emptyFlag(cmd *cobra.Command, name string, empty bool) error {
	if empty && cmd.Flags().Changed(name) {
		return errors.New("--" + name + " is empty")
	}
	return nil
}

// printReport prints what could be compared, also when some clusters of a fleet failed.
func printReport(cmd *cobra.Command, outcomes []diff.Outcome, write func(*diff.Report) []byte, fatal ...impact.Impact) error {
	failure := printOutcomes(cmd, outcomes, func(change *diff.Change) finding.List { return change.Warnings })
	report := diff.NewReport(outcomes...)
	if len(report.Failed) == len(outcomes) {
		return failure
	}
	if err := errors.Join(failure, printData(cmd, write(report))); err != nil || !report.Fails(fatal...) {
		return err
	}
	return exitDifferent
}

func wantsColour(cmd *cobra.Command) bool {
	return isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
