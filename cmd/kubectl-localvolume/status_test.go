package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
)

func TestStatusDemandsEveryDiskUnlessToldOtherwise(t *testing.T) {
	s := clustertest.New(t, clustertest.Site("n1"), clustertest.PV("a", "n1", "sda"), clustertest.Volume("db", "devicePaths: [/dev/sda, /dev/sdb]"))
	for args, want := range map[string]error{
		"":                             errNotReady,
		"--all-disks --min-per-node=1": errNotReady, // As the gate's Job runs it.
		"--all-disks=false":            nil,
	} {
		cmd := newStatusCommand(s.Client())
		cmd.SetArgs(strings.Fields(args))
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		if err := cmd.ExecuteContext(t.Context()); !errors.Is(err, want) {
			t.Errorf("status %s gave %v, want %v", args, err, want)
		}
	}
}
