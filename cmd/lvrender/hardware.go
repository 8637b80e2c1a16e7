package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/hardware"
)

// hardwarePaths is the values of --hardware.
type hardwarePaths []string

func hardwareFlag(cmd *cobra.Command, paths *hardwarePaths) {
	cmd.Flags().Var(paths, "hardware", "read the nodes' disks from the file or directory `PATH`; can be repeated")
}

// Set refuses an empty value, as from an unset variable in CI, since a check without its hardware would pass.
func (h *hardwarePaths) Set(path string) error {
	if path == "" {
		return errors.New("it is empty")
	}
	*h = append(*h, path)
	return nil
}

func (h *hardwarePaths) String() string { return strings.Join(*h, ",") }

func (h *hardwarePaths) Type() string { return "path" }

// addTo returns the options with the hardware of one cluster of a fleet, or with "" of the only one.
func (h *hardwarePaths) addTo(options render.Options, cluster string) (_ render.Options, err error) {
	options.Hardware, err = hardware.ReadCluster(*h, cluster)
	return options, err
}
