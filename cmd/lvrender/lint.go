package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/lint"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newLintCommand() *cobra.Command {
	var options render.Options
	var format string
	var strict, each bool
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Print what a render would refuse or warn of",
		Long: `Check the input exactly as render does, and print the findings to stdout.
Exit 2 on an error, or with --strict on a warning too. docs/rules.md lists the rules.`,
		Example: `  lvrender lint storage/
  lvrender lint storage/ --strict --format github
  lvrender lint --each clusters/* --format json`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			write, err := lint.Format(format)
			if err != nil {
				return err
			}
			findings, err := lintPaths(cmd, paths, options, each)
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
	cmd.Flags().StringVar(&format, "format", "text", "text, json or github")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	completeWith(cmd, "format", "text", "json", "github")
	return cmd
}

func lintPaths(cmd *cobra.Command, paths []string, options render.Options, each bool) (finding.List, error) {
	check := func(paths ...string) (findings finding.List, err error) {
		result, err := render.Paths(paths, options)
		if err == nil {
			return result.Warnings, nil
		} else if errors.As(err, &findings) {
			return findings, nil
		}
		return nil, err
	}
	if !each {
		return check(paths...)
	}
	clusters := fleet.Named(paths)
	options.Stdin = nil
	outcomes := fleet.Run(clusters, progress(cmd), func(cluster fleet.Cluster) (finding.List, error) { return check(cluster.Path) })
	findings, failures := fleet.FindingsByCluster(outcomes, func(findings finding.List) finding.List { return findings })
	return findings, errors.Join(failures...)
}
