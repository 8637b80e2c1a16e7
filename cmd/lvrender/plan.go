package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report/plans"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newPlanCommand() *cobra.Command {
	var request load.Request
	format := newFormatFlag(plans.Formats)
	var summary bool
	cmd := &cobra.Command{
		Use:   "plan PATH...",
		Short: "Say what becomes of every disk",
		Long: `Render the input, and print for each disk of each node what the diskmaker will do:

  take    it gets a new PV
  wipe    it gets a new PV, after force wipe has erased it
  keep    it has a PV, and its volume or set still asks for it
  strand  it has a PV that nothing asks for
  lost    its PV is there, and the disk is gone
  broken  its PV's path leads nowhere or to another disk
  skip    nothing takes it

An outcome that the hardware does not settle is marked "?", with the source that would.
"lvrender explain plan" has more, and "lvrender explain hardware" says what to save.`,
		Example: `  lvrender plan storage/ --hardware hardware/
  lvrender plan storage/ --hardware cluster.yaml --hardware worker-0.json --format json
  lvrender plan --each clusters/* --summary
  lvrender plan --each clusters/* --format html > plan.html`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, failure := planAll(cmd, request)
			if len(report.Plans) == 0 {
				return failure
			}
			report.Summary, report.Fleet = summary, request.Each
			return errors.Join(failure, printData(cmd, format.Write(report, terminal(cmd))))
		},
	}
	inputFlags(cmd, &request)
	format.addTo(cmd)
	cmd.Flags().BoolVar(&summary, "summary", false, "print only the totals, and the clusters to look at")
	return cmd
}

// planned is one cluster's plan, with the warnings of its render.
type planned struct {
	*plan.Plan
	warnings finding.List
}

// planAll also returns the plans that could be made when some clusters of a fleet failed.
func planAll(cmd *cobra.Command, request load.Request) (report plans.Report, _ error) {
	outcomes, err := load.Each(request, func(cluster load.Cluster) (planned, error) {
		side, err := cluster.Read()
		switch {
		case err != nil:
			return planned{}, err
		case side.Survey == nil:
			return planned{}, load.ErrNoHardware
		}
		made := plan.New(cluster.Name, side.Survey)
		if made.Release = side.Release(); side.AsIs {
			return planned{made, lint.Accepted(lint.Resources(side))}, nil
		}
		return planned{made, lint.Check(side)}, nil
	})
	if err != nil {
		return report, err
	}
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			report.Failed = append(report.Failed, outcome.Name)
		} else {
			report.Plans = append(report.Plans, outcome.Value.Plan)
		}
	}
	return report, printOutcomes(cmd, outcomes, func(done planned) finding.List { return done.warnings })
}
