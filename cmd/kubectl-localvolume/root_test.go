package main

import (
	"context"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

func TestAWarningIsPrintedOnce(t *testing.T) {
	var out strings.Builder
	var cmd cobra.Command
	cmd.SetErr(&out)
	plan := cluster.Plan{Warnings: []string{"foreseen"}, Run: func(context.Context) (cluster.Outcome, error) {
		return cluster.Outcome{Warnings: []string{"foreseen", "met on the way"}, Complete: true}, nil
	}}
	if err := carryOut(&cmd, &plan, true); err != nil || strings.Count(out.String(), "warning: foreseen\n") != 1 || !strings.HasSuffix(out.String(), "warning: met on the way\n") {
		t.Errorf("got %v, and\n%s", err, &out)
	}
}
