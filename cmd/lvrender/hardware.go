package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// hardwarePaths is the values of --hardware.
type hardwarePaths []string

func hardwareFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().Var((*hardwarePaths)(paths), "hardware", "read the nodes' disks from the file or directory `PATH`; can be repeated")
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
