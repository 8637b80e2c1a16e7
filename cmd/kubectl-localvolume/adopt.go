package main

import (
	"errors"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/adopt"
)

func newAdoptCommand(client *cluster.Client) *cobra.Command {
	var (
		export, yes bool
		release     string
	)
	cmd := &cobra.Command{
		Use:   "adopt",
		Short: "Hand a cluster from the operator to Git",
		Long: `Removes the operator's ownerReferences, finalizers, status and leader lock, and the tracking marks of
the old Argo CD or Flux application, so that the next sync can take the objects over.
It touches no PV, claim or disk, and restarts no pod. Run it also after renaming an application.

Export first, while the operator is still installed. "lvrender explain migration" has every step.`,
		Example: `  kubectl localvolume adopt --export > storage/volumes.yaml
  kubectl localvolume adopt --yes`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().BoolVar(&export, "export", false, "print the input for lvrender, and change nothing")
	cmd.Flags().StringVar(&release, "release", "", "with --export, the running release, such as 4.22, if the cluster does not tell it")
	cmd.Flags().BoolVar(&yes, "yes", false, "carry the plan out")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case export && yes:
			return usageError(cmd, errors.New("--export changes nothing, and so takes no --yes"))
		case !export && release != "":
			return usageError(cmd, errors.New("--release needs --export"))
		}
		if export {
			manifests, warnings, err := adopt.Export(cmd.Context(), client, release)
			if err != nil {
				return err
			}
			return answer(cmd, cluster.Outcome{Summary: manifests, Warnings: warnings, Complete: true})
		}
		plan, err := adopt.NewPlan(cmd.Context(), client)
		if err != nil {
			return err
		}
		return carryOut(cmd, plan, yes)
	}
	return cmd
}
