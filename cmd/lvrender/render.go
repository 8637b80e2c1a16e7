package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// inputFlags adds the flags of every command that renders, and has the request filled before the command runs.
func inputFlags(cmd *cobra.Command, request *load.Request) {
	options := &request.Options
	cmd.PreRun = func(cmd *cobra.Command, paths []string) {
		request.Paths, request.Progress, options.Stdin = paths, progress(cmd), cmd.InOrStdin()
	}
	hardwareFlag(cmd, &request.Hardware)
	cmd.Flags().StringVar(&options.Config, "config", "", "read the RenderConfig from `FILE`")
	cmd.Flags().BoolVar(&options.AllowEmpty, "allow-empty", false, "accept an input with no volumes left, which removes the diskmaker")
	cmd.Flags().BoolVar(&request.Each, "each", false, "take every PATH as a cluster of its own")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "yaml", "yml", "json"))
}

func hardwareFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "hardware", nil, "read the nodes' disks from the file or directory `PATH`; can be repeated")
}

func newRenderCommand() *cobra.Command {
	var request load.Request
	options := &request.Options
	var check bool
	compared := review{format: newFormatFlag(changes.Formats)}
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
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case options.OutputDir == "" && check:
				return usageError(cmd, errors.New("give -o the directory to check"))
			case options.OutputDir == "-" || filepath.Ext(options.OutputDir) == ".yaml" || filepath.Ext(options.OutputDir) == ".yml":
				return usageError(cmd, errors.New("-o takes a directory; for one file, leave it out and redirect stdout"))
			case check:
				return checkOutput(cmd, request, compared)
			case compared.full || compared.showSecrets:
				return usageError(cmd, errors.New("--full and --show-secrets need --check; a render is always whole, with the values of Secrets"))
			case options.OutputDir == "" && request.Each:
				return usageError(cmd, errors.New("give -o a directory to write to"))
			case options.OutputDir == "":
				return renderToStdout(cmd, request)
			}
			finishWritesOnSignal()
			return renderToDirs(cmd, request)
		},
	}
	inputFlags(cmd, &request)
	cmd.Flags().StringVarP(&options.OutputDir, "output", "o", "", "write to `DIR`, or with --each to DIR/NAME")
	cmd.Flags().BoolVar(&check, "check", false, "compare with DIR instead of writing it")
	compared.addFlags(cmd, "with --check, ")
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	return cmd
}

func renderToStdout(cmd *cobra.Command, request load.Request) error {
	outcomes, err := load.Each(request, lint.Render)
	if err != nil {
		return err
	}
	return printObjects(cmd, outcomes[0].Value.Objects, outcomes[0].Value.Warnings)
}

func checkOutput(cmd *cobra.Command, request load.Request, compared review) error {
	err := compared.run(cmd, func() ([]diff.Outcome, error) { return diff.Check(request) })
	if errors.Is(err, exitDifferent) {
		fmt.Fprintf(cmd.ErrOrStderr(), "lvrender: %s is not what the input renders to; run this again without --check, and delete any extra file that is left\n",
			finding.Printable(request.Options.OutputDir))
	}
	return err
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
	// Only a terminal gets the totals, so that in a script stderr holds findings alone.
	if request.Progress != nil {
		fmt.Fprintf(request.Progress, "%s: %d written, %d removed, %d unchanged\n", request.Options.OutputDir, total.Written, total.Removed, total.Unchanged)
	}
	return err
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
