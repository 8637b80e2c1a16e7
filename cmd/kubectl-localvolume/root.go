package main

import (
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // as in kubectl

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// version is set by the linker in a release build.
var version string

// connector makes a client from kubectl's own flags.
type connector func() (*cluster.Client, error)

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
	connect := func() (*cluster.Client, error) {
		config, err := flags.ToRESTConfig()
		if err != nil {
			return nil, err
		}
		namespace, explicit, err := flags.ToRawKubeConfigLoader().Namespace()
		if err != nil {
			return nil, err
		}
		if !explicit && namespace == "default" {
			namespace = schemas.DefaultNamespace
		}
		return cluster.New(config, namespace)
	}
	root.AddCommand(newStatusCommand(connect), newHardwareCommand(connect), newAdoptCommand(connect), newRetireCommand(connect), newRecycleCommand(connect))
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

func printData(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", finding.Printable(warning))
	}
}

type plan interface {
	Text() string
	Warnings() []string
	Empty() bool
}

// present prints a plan, and reports whether to carry it out. A plan that is
// carried out goes to stderr, since a run that fails prints nothing to stdout.
func present(cmd *cobra.Command, p plan, yes bool) (proceed bool, err error) {
	defer printWarnings(cmd, p.Warnings())
	switch {
	case p.Empty():
		return false, printData(cmd, p.Text())
	case !yes:
		return false, printData(cmd, p.Text()+"Nothing was changed. Add --yes to do this.\n")
	}
	_, err = io.WriteString(cmd.ErrOrStderr(), p.Text())
	return err == nil, err
}
