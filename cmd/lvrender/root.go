package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// version is set by the linker in a release build.
var version string

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "lvrender",
		Short: "Render LocalVolumes into stable manifests that need no operator",
		Long: `lvrender turns LocalVolume, LocalVolumeSet and LocalVolumeDiscovery resources into
everything a cluster needs to serve them. Any order of input gives the same bytes.

With no arguments and a ResourceList on stdin, it is a KRM function for kustomize.

Exit codes: 0 fine; 1 a difference was found; 2 bad input, bad usage or failure.`,
		Example: `  lvrender explain getting-started
  lvrender lint storage/ --strict
  lvrender render storage/ -o rendered/
  kustomize build --enable-alpha-plugins --enable-exec storage/`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// An unset shell variable must not turn into a render with the defaults.
			if config := cmd.Flags().Lookup("config"); config != nil && config.Changed && config.Value.String() == "" {
				return usageError(cmd, errors.New("--config is empty"))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if isTerminal(cmd.InOrStdin()) {
				return cmd.Help()
			}
			return runFunction(cmd)
		},
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(newInitCommand())
	root.AddCommand(newRenderCommand())
	root.AddCommand(newLintCommand())
	root.AddCommand(newDiffCommand())
	root.AddCommand(newPlanCommand())
	root.AddCommand(newAddCommand(), newReplaceCommand(), newFixCommand())
	root.AddCommand(newFunctionCommand())
	root.AddCommand(newNormalizeCommand())
	root.AddCommand(newChurnCommand())
	root.AddCommand(newExplainCommand())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
}

// needPaths is the Args of a command that reads manifests.
func needPaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usageError(cmd, fmt.Errorf("give a file, a directory, a kustomization or %q", "-"))
	}
	return nil
}

// completeWith offers fixed values for a flag.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress returns stderr if someone is watching it, else nil.
func progress(cmd *cobra.Command) io.Writer {
	if stderr := cmd.ErrOrStderr(); isTerminal(stderr) {
		return stderr
	}
	return nil
}

// printData writes a command's whole output.
func printData(cmd *cobra.Command, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := cmd.OutOrStdout().Write(data)
	return err
}
