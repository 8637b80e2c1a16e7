package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/lint"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newLintCommand() *cobra.Command {
	var options render.Options
	var sources hardwarePaths
	var format string
	var strict, each bool
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Print what a render would refuse or warn of",
		Long: `Check the input exactly as render does, and print the findings to stdout.
Exit 2 on an error or a hazard, or with --strict on a warning too.

Each finding ends in the name of its rule. "lvrender explain RULE" says what goes
wrong, how to mend it and how to silence it.`,
		Example: `  lvrender lint storage/
  lvrender lint storage/ --strict --hardware hardware/
  lvrender lint storage/ --strict --format github
  lvrender lint --each clusters/* --format json`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if _, err := lint.Format(format); err != nil {
				return err
			}
			done, err := lintPaths(cmd, paths, options, sources, each)
			for _, note := range done.unchecked {
				fmt.Fprintln(cmd.ErrOrStderr(), "lvrender: note:", finding.Printable(note))
			}
			findings := done.findings
			// The format was checked above.
			write, _ := lint.FormatWithNotes(format, done.unchecked)
			if err = errors.Join(err, printData(cmd, write(findings))); err != nil {
				return err
			}
			if findings.Stops() || strict && len(findings) > 0 {
				return exitFailed
			}
			return nil
		},
	}
	inputFlags(cmd, &options, &each)
	hardwareFlag(cmd, &sources)
	cmd.Flags().StringVar(&format, "format", "text", "text, json or github")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	completeWith(cmd, "format", "text", "json", "github")
	return cmd
}

// linted is the findings of a cluster or a fleet, and what its hardware left unchecked.
type linted struct {
	findings  finding.List
	unchecked []string
}

func lintPaths(cmd *cobra.Command, paths []string, options render.Options, sources hardwarePaths, each bool) (all linted, _ error) {
	check := func(cluster string, paths ...string) (done linted, err error) {
		own, err := sources.addTo(options, cluster)
		own.Review = true
		var result *render.Result
		if err == nil {
			result, err = render.Paths(paths, own)
		}
		if err == nil {
			return linted{result.Warnings, lint.Unchecked(result.Survey)}, nil
		} else if errors.As(err, &done.findings) {
			return done, nil
		}
		return done, err
	}
	if !each {
		return check("", paths...)
	}
	clusters := fleet.Named(paths)
	entries := fleet.OutputNames(clusters)
	options.Stdin = nil
	outcomes := fleet.Run(clusters, progress(cmd), func(cluster fleet.Cluster) (linted, error) { return check(entries[cluster.Name], cluster.Path) })
	for _, outcome := range outcomes {
		for _, note := range outcome.Value.unchecked {
			all.unchecked = append(all.unchecked, outcome.Name+": "+note)
		}
	}
	findings, failures := fleet.FindingsByCluster(outcomes, func(done linted) finding.List { return done.findings })
	return linted{findings, all.unchecked}, errors.Join(failures...)
}
