package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
)

func newRecycleCommand(client *cluster.Client) *cobra.Command {
	var run runFlags
	cmd := &cobra.Command{
		Use:   "recycle --pv NAME (--erase | --for NAMESPACE/CLAIM)",
		Short: "Put a Released PV back into service",
		Long: `Puts a PV back into service that is Released, or is Available with old data on it.
Never delete such a PV: it comes back, and offers its data to any claim.

After an interruption, run it again. See "lvrender explain released-pv".`,
		Example: `  kubectl localvolume recycle --pv local-pv-1a2b3c4d --erase
  kubectl localvolume recycle --pv local-pv-1a2b3c4d --for shop/data-db-0 --yes`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	pvs := flags.StringArray("pv", nil, "the PV; may be repeated with --erase")
	erase := flags.Bool("erase", false, "have the diskmaker wipe the disk, and offer it again")
	heir := flags.String("for", "", "keep the data, and reserve the PV for this `NAMESPACE/CLAIM` alone")
	run.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		namespace, claim, _ := strings.Cut(*heir, "/")
		switch {
		case *erase == flags.Changed("for"):
			return usageError(cmd, errors.New("give exactly one of --erase and --for"))
		case len(*pvs) == 0 || slices.Contains(*pvs, ""):
			return usageError(cmd, errors.New("name the PV with --pv"))
		case *erase:
		case len(*pvs) > 1:
			return usageError(cmd, errors.New("a claim binds one PV, so give --pv once"))
		case len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(claim)) > 0:
			return usageError(cmd, fmt.Errorf("--for %q names no claim; write NAMESPACE/CLAIM, such as shop/data-db-0", *heir))
		}
		return run.carryOut(cmd, client, retire.Recycling(*pvs, types.NamespacedName{Namespace: namespace, Name: claim}))
	}
	return cmd
}
