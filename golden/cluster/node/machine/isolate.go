package machine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// isolatedVariable marks the second test process, the one inside the namespaces.
const isolatedVariable = "LVRENDER_NODE_ISOLATED"

// Main fetches what a machine is made of, and then runs the tests again in
// network, mount and process namespaces of their own. However that run ends,
// the kernel kills all that it started, and Main removes its files.
func Main(m *testing.M) int {
	if os.Getenv(isolatedVariable) != "" {
		return m.Run()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	if err := runIsolated(ctx); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		fmt.Fprintln(os.Stderr, "test-node:", err)
		return 1
	}
	return 0
}

func runIsolated(ctx context.Context) error {
	if err := checkHost(); err != nil {
		return err
	}
	debian, err := installDebian(ctx)
	if err != nil {
		return err
	}
	// The tests build lvrender and its image where there is no network.
	for _, module := range []string{".", ".tools"} {
		if err := run(exec.CommandContext(ctx, "go", "-C", filepath.Join("../../..", module), "mod", "download")); err != nil {
			return err
		}
	}
	// Beside Debian's files, so that the root disk can be put together from hard links.
	scratch, remove, err := newScratch(filepath.Dir(debian))
	if err != nil {
		return err
	}
	defer remove()
	cmd := controlplane.Confined(ctx, slices.Concat([]string{"--net", "--"}, os.Args)...)
	cmd.Env = append(os.Environ(), isolatedVariable+"=1", "TMPDIR="+scratch)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the tests did not pass: %w", err)
	}
	return nil
}

// run runs a program of the host. Its error includes the end of what was printed.
func run(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out[max(0, len(out)-4096):])
	}
	return nil
}
