package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/scaffold"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/release"
)

func newInitCommand() *cobra.Command {
	var options scaffold.Options
	var each, schemasOnly bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a first input, with your blank disks in it",
		Long: `Write a working input into DIR: a kustomization, its guard, a RenderConfig, volumes,
classes that keep a disk's data when its claim is deleted, and JSON Schemas for your
editor. No file is ever overwritten.

With --hardware, the volumes list the whole disks that are known to be blank, in one
class per kind of disk. Every other device is a comment that says why it is left out.
Without it, the volume is an example to edit.

With --each, the hardware has an entry for each cluster of a fleet, and each that DIR
lacks gets DIR/NAME. A cluster that fails is named, and the others are still written.

"lvrender explain init" has the rules, and "lvrender explain hardware" says how to
collect the hardware.`,
		Example: `  lvrender init storage --hardware hardware/
  lvrender init storage --class local-db --release 4.20
  lvrender init --each clusters --hardware hardware/ --assume-blank
  lvrender init storage --platform kubernetes
  lvrender init existing/ --schemas-only`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" || args[0] == "-" {
				return usageError(cmd, errors.New("give one directory to write to"))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case schemasOnly && cmd.Flags().NFlag() > 1:
				return usageError(cmd, errors.New("--schemas-only writes no input, so any other flag would have no effect"))
			case schemasOnly:
				return writeScaffold(cmd, scaffold.Schemas(args[0]))
			case (each || options.AssumeBlank) && len(options.Hardware) == 0:
				return usageError(cmd, errors.New("--each and --assume-blank need --hardware"))
			case each:
				return initFleet(cmd, args[0], options)
			}
			result, err := scaffold.Input(args[0], options)
			if err != nil {
				return err
			}
			return writeScaffold(cmd, result)
		},
	}
	hardwareFlag(cmd, &options.Hardware)
	cmd.Flags().StringVar(&options.Class, "class", "", "put every disk in the StorageClass `NAME`, instead of one class per kind of disk")
	cmd.Flags().StringVar(&options.Platform, "platform", schemas.OpenShift, "openshift or kubernetes")
	cmd.Flags().StringVar(&options.Release, "release", release.Default, "the diskmaker's release, which on OpenShift is the cluster's version")
	cmd.Flags().BoolVar(&each, "each", false, "write DIR/NAME for each cluster of the hardware")
	cmd.Flags().BoolVar(&options.AssumeBlank, "assume-blank", false, "also list the disks whose contents the hardware does not tell, as an installer's inventory does not")
	cmd.Flags().BoolVar(&schemasOnly, "schemas-only", false, "write only the JSON Schemas, for an input that exists")
	completeWith(cmd, "platform", schemas.OpenShift, schemas.Kubernetes)
	return cmd
}

func writeScaffold(cmd *cobra.Command, result *scaffold.Result) error {
	finishRegardless()
	if err := result.Write(); err != nil {
		return err
	}
	printFindings(cmd.ErrOrStderr(), result.Warnings)
	return printData(cmd, []byte(result.Text))
}

func initFleet(cmd *cobra.Command, dir string, options scaffold.Options) error {
	fleet, err := scaffold.Each(dir, options)
	if err != nil {
		return err
	}
	finishRegardless()
	fleet.Write()
	failure := printOutcomes(cmd, fleet.Sites, func(site *scaffold.Site) finding.List { return site.Warnings })
	return errors.Join(failure, printData(cmd, []byte(fleet.Summary())))
}

// finishRegardless is for when only a moment's work is left, and Ctrl-C would leave half an input.
func finishRegardless() { signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP) }
