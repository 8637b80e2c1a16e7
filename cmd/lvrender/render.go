package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// inputFlags adds the flags of every command that renders.
func inputFlags(cmd *cobra.Command, request *load.Request) {
	options := &request.Options
	options.Stdin = cmd.InOrStdin()
	cmd.Flags().StringVar(&options.Config, "config", "", "read the RenderConfig from `FILE`")
	cmd.Flags().BoolVar(&options.AllowEmpty, "allow-empty", false, "accept an input with no volumes left, which removes the diskmaker")
	cmd.Flags().BoolVar(&request.Each, "each", false, "take every PATH as a cluster of its own")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "yaml", "yml", "json"))
}

func newRenderCommand() *cobra.Command {
	var request load.Request
	options := &request.Options
	var check, full, showSecrets bool
	cmd := &cobra.Command{
		Use:   "render PATH...",
		Short: "Render manifests to stdout or a directory",
		Long: `Render the resources in files, directories, kustomizations or "-" (stdin).

With -o, write one file per object and a kustomization.yaml, ready for Argo CD or
Flux. Only files that lvrender wrote earlier are ever removed.

With --check, write nothing, and exit 1 with a diff unless DIR holds just that.`,
		Example: `  lvrender render storage/
  lvrender render volumes.yaml --config lvrender.yaml -o rendered/
  lvrender render --each clusters/* -o rendered/
  lvrender render storage/ -o rendered/ --check
  helm template chart/ | lvrender render -`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			request.Paths, request.Progress = paths, progress(cmd)
			switch {
			case options.OutputDir == "" && check:
				return usageError(cmd, errors.New("give -o the directory to check"))
			case options.OutputDir == "-" || filepath.Ext(options.OutputDir) == ".yaml" || filepath.Ext(options.OutputDir) == ".yml":
				return usageError(cmd, errors.New("-o takes a directory; for one file, leave it out and redirect stdout"))
			case check:
				return checkOutput(cmd, request, full, showSecrets)
			case full:
				return usageError(cmd, errors.New("--full needs --check"))
			case showSecrets:
				return usageError(cmd, errors.New("--show-secrets needs --check; a render always holds the values"))
			case options.OutputDir == "" && (request.Each || cmd.Flags().Changed("output")):
				return usageError(cmd, errors.New("give -o a directory to write to"))
			case options.OutputDir == "":
				return renderToStdout(cmd, request)
			}
			finishWritesOnSignal()
			return renderToDirs(cmd, request)
		},
	}
	inputFlags(cmd, &request)
	hardwareFlag(cmd, &request.Hardware)
	cmd.Flags().StringVarP(&options.OutputDir, "output", "o", "", "write to `DIR`, or with --each to DIR/NAME")
	cmd.Flags().BoolVar(&check, "check", false, "compare with DIR instead of writing it")
	cmd.Flags().BoolVar(&full, "full", false, "with --check, "+fullUsage)
	cmd.Flags().BoolVar(&showSecrets, "show-secrets", false, "with --check, "+showSecretsUsage)
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	return cmd
}

func renderToStdout(cmd *cobra.Command, request load.Request) error {
	outcomes, err := load.Each(request, lint.Render)
	if err != nil {
		return err
	}
	side := outcomes[0].Value
	printFindings(cmd.ErrOrStderr(), side.Warnings)
	manifests, err := output.YAML(side.Objects)
	if err != nil {
		return err
	}
	return printData(cmd, manifests)
}

// written is what a render did to its directory.
type written struct {
	output.Changes
	warnings finding.List
}

func renderToDirs(cmd *cobra.Command, request load.Request) error {
	clusters, err := request.Clusters()
	if err != nil {
		return err
	}
	if request.Each {
		release, err := output.Reserve(request.Options.OutputDir)
		if err != nil {
			return err
		}
		defer release()
	}
	outcomes, err := load.Each(request, func(cluster load.Cluster) (written, error) {
		side, err := lint.Render(cluster)
		if err != nil {
			return written{}, err
		}
		changes, err := output.WriteDir(cluster.Options.OutputDir, side.Objects, side.Ignores)
		return written{changes, side.Warnings}, err
	}, clusters...)
	if err != nil {
		return err
	}
	var total output.Changes
	for _, outcome := range outcomes {
		total.Written += outcome.Value.Written
		total.Removed += outcome.Value.Removed
		total.Unchanged += outcome.Value.Unchanged
	}
	err = printOutcomes(cmd, outcomes, func(done written) finding.List { return done.warnings })
	summarise(cmd, request.Options.OutputDir, total)
	return err
}

// summarise speaks only to a terminal, so that in a script stderr holds findings alone.
func summarise(cmd *cobra.Command, dir string, changes output.Changes) {
	if terminal := progress(cmd); terminal != nil {
		fmt.Fprintf(terminal, "%s: %d written, %d removed, %d unchanged\n", dir, changes.Written, changes.Removed, changes.Unchanged)
	}
}

func finishWritesOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		output.Settle()
		fmt.Fprintln(stderr, "lvrender: interrupted; each directory is either as it was or fully written")
		os.Exit(int(exitFailed))
	}()
}
