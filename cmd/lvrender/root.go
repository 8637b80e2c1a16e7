package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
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
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: refuseEmptyFlags,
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

// refuseEmptyFlags keeps an unset shell variable from turning into a default, such as a check without its hardware.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if len(values) == 0 || slices.Contains(values, "") {
			err = usageError(cmd, fmt.Errorf("--%s is empty", flag.Name))
		}
	})
	return err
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

// printObjects writes manifests, after their warnings.
func printObjects(cmd *cobra.Command, objects []*yaml.RNode, warnings finding.List) error {
	printFindings(cmd.ErrOrStderr(), warnings)
	manifests, err := output.YAML(objects)
	if err != nil {
		return err
	}
	return printData(cmd, manifests)
}

// printData writes a command's whole output.
func printData(cmd *cobra.Command, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := cmd.OutOrStdout().Write(data)
	return err
}
