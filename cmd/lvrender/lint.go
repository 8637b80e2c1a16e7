package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/cmd/internal/report/findings"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newLintCommand() *cobra.Command {
	var request load.Request
	format := newFormatFlag(findings.Formats)
	var strict bool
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
		RunE: func(cmd *cobra.Command, _ []string) error {
			found, notes, err := lintAll(request)
			for _, note := range notes {
				fmt.Fprintln(cmd.ErrOrStderr(), "lvrender: note:", finding.Printable(note))
			}
			if err = errors.Join(err, printData(cmd, format.Write(findings.Report{Findings: found, Notes: notes}, terminal(cmd)))); err != nil {
				return err
			}
			if found.Stops() || strict && len(found) > 0 {
				return exitFailed
			}
			return nil
		},
	}
	inputFlags(cmd, &request)
	format.addTo(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return cmd
}

// linted is the findings of a cluster, and the notes on how its hardware was read.
type linted struct {
	findings finding.List
	notes    []alike.Note
}

func lintAll(request load.Request) (finding.List, []string, error) {
	var notes []alike.Note
	outcomes, err := load.Each(request, func(cluster load.Cluster) (linted, error) {
		side, err := cluster.Render()
		if faults, ok := errors.AsType[finding.List](err); ok {
			return linted{findings: faults}, nil
		} else if err != nil {
			return linted{}, err
		}
		known, done := cmp.Or(side.Hardware(), &hardware.Hardware{}), linted{findings: lint.Check(side)}
		var nodes []string
		for _, node := range known.Nodes {
			nodes = append(nodes, node.Name)
		}
		for _, note := range known.Notes {
			done.notes = append(done.notes, alike.Note{Cluster: cluster.Name, Text: note, Names: nodes})
		}
		return done, nil
	})
	if err != nil {
		return nil, nil, err
	}
	for _, outcome := range outcomes {
		notes = append(notes, outcome.Value.notes...)
	}
	found, failures := load.FindingsByCluster(outcomes, func(done linted) finding.List { return done.findings })
	return found, alike.Once(notes), errors.Join(failures...)
}
