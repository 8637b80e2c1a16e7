package main

import (
	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/dump"
)

func newHardwareCommand(connect connector) *cobra.Command {
	return &cobra.Command{
		Use:   "hardware",
		Short: "Print the nodes, PVs and discovered disks, for lvrender's --hardware",
		Long: `Prints the Nodes, every PV on their disks, whoever made it, the device links and the discovery results.
They are trimmed and sorted, so an unchanged cluster gives the same bytes, and the file can be committed.`,
		Example: `  kubectl localvolume hardware > hardware/cluster.yaml
  lvrender plan storage/ --hardware hardware/`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			client, err := connect()
			if err != nil {
				return err
			}
			text, warnings, err := dump.Hardware(cmd.Context(), client)
			if err != nil {
				return err
			}
			printWarnings(cmd, warnings)
			return printData(cmd, text)
		},
	}
}
