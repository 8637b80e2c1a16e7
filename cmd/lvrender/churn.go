package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/churn"
	"github.com/lvrender/lvrender/cmd/internal/report/causes"
	"github.com/lvrender/lvrender/schemas/finding"
)

func newChurnCommand() *cobra.Command {
	format := newFormatFlag(causes.Formats)
	cmd := &cobra.Command{
		Use:   "churn [FILE...]",
		Short: "Explain why an object keeps changing",
		Long: `Read successive revisions of objects from stdin or files: the output of kubectl
get -w in JSON or YAML, or saved dumps, oldest first. At the end, or on Ctrl-C,
count each object's updates and rollouts, and name the causes of needless ones:
reordered, shuffled, defaults, hash-only, flip-flop and two-writers. The last one
needs kubectl's --show-managed-fields. An object whose status alone keeps being
rewritten is named too, but that is no cause.

Exit 1 when there is a cause. A real change is none.`,
		Example: `  kubectl get daemonset/csi-node -w -o json --show-managed-fields | lvrender churn
  lvrender churn monday.yaml tuesday.yaml --format json`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if len(files) == 0 {
				if isTerminal(cmd.InOrStdin()) {
					return usageError(cmd, errors.New("give a file, or pipe kubectl get -w -o json in"))
				}
				files = []string{"-"}
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			// A second Ctrl-C ends the program at once.
			context.AfterFunc(ctx, stop)
			if terminal := progress(cmd); terminal != nil && files[0] == "-" {
				fmt.Fprintln(terminal, "reading; press Ctrl-C for the summary")
			}
			var tracker churn.Tracker
			for _, file := range files {
				if err := readRevisions(ctx, &tracker, file, cmd.InOrStdin()); errors.Is(err, churn.ErrBrokenTail) {
					fmt.Fprintln(cmd.ErrOrStderr(), "lvrender: warning:", finding.Printable(err.Error()))
				} else if err != nil {
					return err
				}
			}
			summary := tracker.Summary()
			if err := printData(cmd, format.Write(summary, terminal(cmd))); err != nil || len(summary.Causes) == 0 {
				return err
			}
			return exitDifferent
		},
	}
	format.addTo(cmd)
	return cmd
}

func readRevisions(ctx context.Context, tracker *churn.Tracker, name string, stream io.Reader) error {
	if name == "-" {
		name = "<stdin>"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		stream = file
	}
	if err := tracker.Read(ctx, stream); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
