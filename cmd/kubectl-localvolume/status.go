package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/status"
)

func newStatusCommand(client *cluster.Client) *cobra.Command {
	var (
		options status.Options
		wait    bool
		timeout time.Duration
		format  string
		expect  []string
		git     load.Cluster
	)
	cmd := &cobra.Command{
		Use:   "status [KIND/NAME]",
		Short: "Show whether each volume has its diskmakers and PVs, and why not",
		Long: `Shows each volume, class and node, what is missing, and the PVs that need attention.
Exits 1 unless every volume matches a node, each such node has a ready diskmaker and enough PVs,
no PV is lost or broken or offers old data, and nothing is missing. --all-disks=false waives the last.
With --against it also exits 1 unless the cluster is known to be what Git says.
See "lvrender explain status".`,
		Example: `  kubectl localvolume status
  kubectl localvolume status LocalVolume/databases --wait --min-per-node 2
  kubectl localvolume status --wait --all-disks=false
  kubectl localvolume status --against storage/`,
	}
	cmd.Flags().BoolVar(&wait, "wait", false, "wait until all is ready, and log to stderr what is awaited")
	cmd.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "how long --wait waits")
	cmd.Flags().IntVar(&options.MinPerNode, "min-per-node", 1, "how many PVs a volume must have on each of its nodes")
	cmd.Flags().BoolVar(&options.AllDisks, "all-disks", true, "be ready only when every disk that the volumes ask for has its PV; with =false, enough PVs on each node will do")
	cmd.Flags().StringArrayVar(&expect, "expect", nil, "for the gate's Job: look only at this `KIND/NAME=HASH`, and demand that revision of it; may be repeated")
	cmd.Flags().StringArrayVar(&git.Paths, "against", nil, "also compare the cluster with the input or rendered output at `PATH`; may be repeated")
	cmd.Flags().StringVar(&git.Options.Config, "config", "", "with --against, read the RenderConfig from `FILE`")
	cmd.Flags().StringVarP(&format, "output", "o", "text", "text or json")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Only, err = ownerArgument(cmd, args); err != nil {
			return err
		}
		if options.Expect, err = parseExpected(expect); err != nil {
			return usageError(cmd, err)
		}
		switch {
		case len(expect) > 0 && len(args) > 0:
			return usageError(cmd, errors.New("give either KIND/NAME or --expect"))
		case format != "text" && format != "json":
			return usageError(cmd, fmt.Errorf("--output is %q, but must be text or json", format))
		case options.MinPerNode < 0 || timeout < 0:
			return usageError(cmd, errors.New("--min-per-node and --timeout cannot be negative"))
		case cmd.Flags().Changed("timeout") && !wait:
			return usageError(cmd, errors.New("--timeout needs --wait"))
		case cmd.Flags().Changed("config") && (len(git.Paths) == 0 || git.Options.Config == ""):
			return usageError(cmd, errors.New("--config needs a file, and --against"))
		case cmd.Flags().Changed("against") && (len(git.Paths) == 0 || slices.Contains(git.Paths, "")):
			return usageError(cmd, errors.New("--against needs a path"))
		}
		var wanted *load.Side
		if git.Options.Stdin = cmd.InOrStdin(); len(git.Paths) > 0 {
			if wanted, err = git.Read(); err != nil {
				return err
			}
		}
		var found *status.Report
		if wait {
			found, err = status.Wait(cmd.Context(), client, options, timeout, func(text string) { cmd.PrintErr(text) })
		} else {
			found, err = status.Check(cmd.Context(), client, options)
		}
		if err == nil && wanted != nil {
			found.Drift, err = status.Compare(cmd.Context(), client, wanted)
		}
		if err != nil {
			return err
		}
		text := found.Text()
		if format == "json" {
			text = string(report.JSON(found))
		}
		return answer(cmd, cluster.Outcome{Summary: text, Complete: found.Ready && (found.Drift == nil || found.Drift.InSync)})
	}
	return cmd
}

func parseExpected(values []string) (map[cluster.Owner]string, error) {
	expected := map[cluster.Owner]string{}
	for _, value := range values {
		name, sum, _ := strings.Cut(value, "=")
		owner, err := cluster.ParseOwner(name)
		switch {
		case err != nil || sum == "":
			return nil, fmt.Errorf("--expect is %q, but must be LocalVolume/NAME=HASH or LocalVolumeSet/NAME=HASH, as in the gate's Job", value)
		case expected[owner] != "" && expected[owner] != sum:
			return nil, fmt.Errorf("--expect gives two hashes for %s", owner)
		}
		expected[owner] = sum
	}
	return expected, nil
}
