package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/dump"
)

func newHardwareCommand(client *cluster.Client) *cobra.Command {
	var (
		request  dump.Request
		selector string
		yes      bool
	)
	cmd := &cobra.Command{
		Use:   "hardware [--dir DIR [--node NAME]... [--yes]]",
		Short: "Save the nodes, PVs and disks, for lvrender's --hardware",
		Long: `With --dir, saves the Nodes and PVs, and what lsblk and ls tell on each node, in a short-lived privileged pod.
An unchanged cluster gives the same bytes, so the files can be committed. See "lvrender explain hardware".

Without --dir, it makes no pod, and prints only the Nodes, PVs, device links and discovery results.`,
		Example: `  kubectl localvolume hardware --dir hardware --yes
  lvrender plan storage/ --hardware hardware/`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Dir, "dir", "", "the directory to save the files in")
	flags.StringArrayVar(&request.Nodes, "node", nil, "ask only this node; may be repeated")
	flags.StringVarP(&selector, "selector", "l", "", "ask only the nodes with these labels")
	flags.StringVar(&request.Image, "image", "", "the pods' image, which needs only chroot (default: the diskmaker's, OpenShift's tools, or busybox)")
	flags.DurationVar(&request.Timeout, "timeout", 3*time.Minute, "how long to wait for each node")
	flags.BoolVar(&yes, "yes", false, "carry the plan out")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch request.Selector, err = labels.Parse(selector); {
		case err != nil:
			return usageError(cmd, fmt.Errorf("--selector: %w", err))
		case request.Dir == "" && slices.ContainsFunc([]string{"dir", "node", "selector", "image", "timeout", "yes"}, flags.Changed):
			return usageError(cmd, errors.New("say where to save the files, with --dir"))
		case request.Timeout <= 0:
			return usageError(cmd, errors.New("--timeout must be more than zero"))
		}
		if request.Dir == "" {
			text, warnings, err := dump.Hardware(cmd.Context(), client, true)
			if err != nil {
				return err
			}
			return answer(cmd, cluster.Outcome{Summary: text, Warnings: warnings, Complete: true})
		}
		request.Progress = cmd.ErrOrStderr()
		plan, err := dump.NewPlan(cmd.Context(), client, request)
		if err != nil {
			return err
		}
		return carryOut(cmd, plan, yes)
	}
	return cmd
}
