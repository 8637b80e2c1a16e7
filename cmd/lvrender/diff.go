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
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newDiffCommand() *cobra.Command {
	var request load.Request
	var base string
	compared := review{format: newFormatFlag(changes.Formats)}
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
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if base != "" {
				// An interrupted run must still end the git processes that it started.
				var stop func()
				ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
				defer stop()
			}
			return compared.run(cmd, func() ([]diff.Outcome, error) { return diff.Run(ctx, request, base) })
		},
	}
	inputFlags(cmd, &request)
	cmd.Flags().StringVar(&base, "base", "", "take the old side from the Git revision `REF`")
	compared.format.addTo(cmd)
	cmd.Flags().StringSliceVar(&compared.failOn, "fail-on", nil, "exit 1 only on the impacts in this comma-separated `LIST`")
	compared.addFlags(cmd, "")
	var names []string
	for _, i := range impact.All() {
		names = append(names, string(i)+"\t"+i.Meaning())
	}
	completeWith(cmd, "fail-on", append(names, "warning\ta warning that the old input does not raise")...)
	return cmd
}

// review is how diff and "render --check" report a comparison.
type review struct {
	format            *formatFlag[*diff.Report]
	failOn            []string
	full, showSecrets bool
}

func (r *review) addFlags(cmd *cobra.Command, when string) {
	cmd.Flags().BoolVar(&r.full, "full", false, when+"report each cluster apart, with its whole diff, which patch -p1 takes")
	cmd.Flags().BoolVar(&r.showSecrets, "show-secrets", false, when+"print the values of Secrets, which are otherwise hidden")
}

// run prints what could be compared, also when some clusters of a fleet failed.
func (r *review) run(cmd *cobra.Command, compare func() ([]diff.Outcome, error)) error {
	fatal, err := diff.FailOn(r.failOn)
	if r.full && r.format.Name == "markdown" {
		err = errors.Join(err, errors.New("--full would not fit a comment; use it with --format text or json"))
	}
	if err != nil {
		return usageError(cmd, err)
	}
	outcomes, err := compare()
	if err != nil {
		return err
	}
	if r.showSecrets {
		diff.ShowSecrets(outcomes)
	}
	failure := printOutcomes(cmd, outcomes, func(change *diff.Change) finding.List { return change.Warnings })
	report := diff.NewReport(outcomes...)
	if len(report.Failed) == len(outcomes) {
		return failure
	}
	if r.full {
		report = report.Full()
	}
	if err := errors.Join(failure, printData(cmd, r.format.Write(report, terminal(cmd)))); err != nil || !report.Fails(fatal...) {
		return err
	}
	return exitDifferent
}
