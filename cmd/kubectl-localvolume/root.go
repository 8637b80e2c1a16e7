package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // as in kubectl

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// version is set by the linker in a release build.
var version string

func newRootCommand() *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	root := &cobra.Command{
		Use:         "kubectl-localvolume",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl localvolume"},
		Short:       "See, adopt and retire local volumes without the operator",
		Long: `The duties that are left when the Local Storage Operator is gone.
A command that writes prints its plan, and changes nothing without --yes.

The namespace is that of --namespace or the context, else ` + schemas.DefaultNamespace + `.

Exit codes: 0 fine; 1 not ready or not finished; 2 refused, bad usage or failure.`,
		Version:           version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetFlagErrorFunc(usageError)
	flags := genericclioptions.NewConfigFlags(true)
	flags.CacheDir = nil // Nothing is discovered, so nothing is cached.
	flags.AddFlags(root.PersistentFlags())
	// The commands share one client, which is filled in from kubectl's own flags before any of them runs.
	client := &cluster.Client{}
	root.AddCommand(newStatusCommand(client), newHardwareCommand(client), newAdoptCommand(client), newRetireCommand(client), newRecycleCommand(client))
	for _, cmd := range root.Commands() {
		cmd.PreRunE = func(*cobra.Command, []string) error {
			config, err := flags.ToRESTConfig()
			namespace, explicit, namespaceErr := flags.ToRawKubeConfigLoader().Namespace()
			if err := cmp.Or(err, namespaceErr); err != nil {
				return err
			}
			if !explicit && namespace == "default" {
				namespace = schemas.DefaultNamespace
			}
			*client, err = cluster.New(config, namespace)
			return err
		}
	}
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
}

// ownerArgument reads the optional KIND/NAME.
func ownerArgument(cmd *cobra.Command, args []string) (cluster.Owner, error) {
	switch len(args) {
	case 0:
		return cluster.Owner{}, nil
	case 1:
		return cluster.ParseOwner(args[0])
	}
	return cluster.Owner{}, usageError(cmd, fmt.Errorf("%d arguments are given, but only one KIND/NAME is taken", len(args)))
}

// answer prints what a command has found or done. One that is not complete exits 1.
func answer(cmd *cobra.Command, outcome cluster.Outcome) error {
	defer printWarnings(cmd, outcome.Warnings)
	if _, err := io.WriteString(cmd.OutOrStdout(), outcome.Summary); err != nil || outcome.Complete {
		return err
	}
	return errNotReady
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", finding.Printable(warning))
	}
}

// carryOut prints a plan, and runs it if told to. It then goes to stderr, since a run that fails prints nothing to stdout.
func carryOut(cmd *cobra.Command, plan *cluster.Plan, yes bool) error {
	switch {
	case plan.Run == nil:
		return answer(cmd, cluster.Outcome{Summary: plan.Text, Warnings: plan.Warnings, Complete: true})
	case !yes:
		return answer(cmd, cluster.Outcome{Summary: plan.Text + "Nothing was changed. Add --yes to do this.\n", Warnings: plan.Warnings, Complete: true})
	}
	if _, err := io.WriteString(cmd.ErrOrStderr(), plan.Text); err != nil {
		return err
	}
	printWarnings(cmd, plan.Warnings)
	cmd.PrintErrln("Working. It is safe to interrupt this, and to run it again.")
	outcome, err := plan.Run(cmd.Context())
	if err != nil {
		return err
	}
	outcome.Warnings = slices.DeleteFunc(outcome.Warnings, func(w string) bool { return slices.Contains(plan.Warnings, w) })
	return answer(cmd, outcome)
}
