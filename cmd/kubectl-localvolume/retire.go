package main

import (
	"errors"
	"slices"
	"time"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
)

func newRetireCommand(client *cluster.Client) *cobra.Command {
	var (
		request retire.Request
		nodes   []string
		run     runFlags
	)
	cmd := &cobra.Command{
		Use:   "retire [KIND/NAME] [--pv NAME]... [--node NAME] (--erase | --keep-data | --gone)",
		Short: "Remove the PVs that Git no longer asks for",
		Long: `Removes the PVs that match all of KIND/NAME, --pv and --node, with their symlinks.

The safe order: delete the claims, then change Git and sync, then retire. For a whole
volume or set, the change is the annotation lvrender.dev/retire: "true"; delete its file last.

After an interruption, run it again. See "lvrender explain retire".`,
		Example: `  kubectl localvolume retire LocalVolume/scratch --erase
  kubectl localvolume retire --pv local-pv-1a2b3c4d --keep-data --yes
  kubectl localvolume retire --node worker-2 --gone --yes`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&request.PVs, "pv", nil, "only this PV; may be repeated")
	flags.StringArrayVar(&nodes, "node", nil, "only the PVs of this node")
	modes := map[retire.Mode]*bool{
		retire.Erase:    flags.Bool(string(retire.Erase), false, "have the diskmaker wipe the disks"),
		retire.KeepData: flags.Bool(string(retire.KeepData), false, "free the disks as they are"),
		retire.Gone:     flags.Bool(string(retire.Gone), false, "the disks or their node are dead: remove the objects only"),
	}
	run.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if request.Owner, err = ownerArgument(cmd, args); err != nil {
			return err
		}
		chosen := 0
		for mode, set := range modes {
			if *set {
				request.Mode, chosen = mode, chosen+1
			}
		}
		switch {
		case chosen != 1:
			return usageError(cmd, errors.New("give exactly one of --erase, --keep-data and --gone"))
		case slices.Contains(request.PVs, "") || slices.Contains(nodes, ""):
			// An unset shell variable must not widen the choice to every node.
			return usageError(cmd, errors.New("--pv and --node cannot be empty"))
		case len(args)+len(request.PVs)+len(nodes) == 0:
			return usageError(cmd, errors.New("say what to retire: KIND/NAME, --pv or --node"))
		case len(nodes) > 1:
			return usageError(cmd, errors.New("give --node once"))
		case len(nodes) == 1:
			request.Node = nodes[0]
		}
		return run.carryOut(cmd, client, request)
	}
	return cmd
}

// runFlags is what retire and recycle share.
type runFlags struct {
	yes     bool
	timeout time.Duration
}

func (f *runFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.yes, "yes", false, "carry the plan out")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 10*time.Minute, "how long to wait")
}

// carryOut prints the plan for a request, and runs it if told to.
func (f *runFlags) carryOut(cmd *cobra.Command, client *cluster.Client, request retire.Request) error {
	if f.timeout < 0 {
		return usageError(cmd, errors.New("--timeout cannot be negative"))
	}
	request.Timeout = f.timeout
	plan, err := retire.NewPlan(cmd.Context(), client, request)
	if f.yes && errors.Is(err, retire.ErrClaimLeaving) {
		cmd.PrintErrf("Waiting, for at most %s: %v.\n", f.timeout, retire.ErrClaimLeaving)
		for deadline := time.Now().Add(f.timeout); errors.Is(err, retire.ErrClaimLeaving) && time.Now().Before(deadline); {
			time.Sleep(2 * time.Second)
			plan, err = retire.NewPlan(cmd.Context(), client, request)
		}
	}
	if err != nil {
		return err
	}
	return carryOut(cmd, plan, f.yes)
}
