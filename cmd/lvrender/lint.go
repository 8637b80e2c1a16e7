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
Exit 2 on an error, or with --strict on a warning too.

Each finding ends in the name of its rule. "lvrender explain RULE" says what goes
wrong, how to mend it and how to silence it.`,
		Example: `  lvrender lint storage/
  lvrender lint storage/ --strict --hardware hardware/
  lvrender lint storage/ --strict --format github
  lvrender lint --each clusters/* --format json`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			write, err := lint.Format(format)
			if err != nil {
				return err
			}
			findings, err := lintPaths(cmd, paths, options, sources, each)
			if err = errors.Join(err, printData(cmd, write(findings))); err != nil {
				return err
			}
			if findings.Count(finding.Error) > 0 || strict && len(findings) > 0 {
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

// linted is one cluster's findings, and what its hardware left unchecked.
type linted struct {
	findings  finding.List
	unchecked []string
}

func lintPaths(cmd *cobra.Command, paths []string, options render.Options, sources hardwarePaths, each bool) (finding.List, error) {
	check := func(cluster string, paths ...string) (done linted, err error) {
		own, err := sources.addTo(options, cluster)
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
		done, err := check("", paths...)
		printNotes(cmd, "", done.unchecked)
		return done.findings, err
	}
	clusters := fleet.Named(paths)
	entries := fleet.OutputNames(clusters)
	options.Stdin = nil
	outcomes := fleet.Run(clusters, progress(cmd), func(cluster fleet.Cluster) (linted, error) { return check(entries[cluster.Name], cluster.Path) })
	for _, outcome := range outcomes {
		printNotes(cmd, outcome.Name+": ", outcome.Value.unchecked)
	}
	findings, failures := fleet.FindingsByCluster(outcomes, func(done linted) finding.List { return done.findings })
	return findings, errors.Join(failures...)
}

func printNotes(cmd *cobra.Command, prefix string, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "lvrender: note:", finding.Printable(prefix+note))
	}
}
