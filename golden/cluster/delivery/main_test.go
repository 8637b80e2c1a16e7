//go:build argo || flux

package delivery

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// tool is a program that is compiled from a Go module.
type tool struct {
	name string
	// pinnedIn is the folder whose go.mod gives the version of module, and main is the program's folder in that module.
	pinnedIn, module, main string
	// gcflags are the compiler's, for every package.
	gcflags string
}

// The files of each build tag add what they need. An install returns a folder of programs.
var (
	tools    []tool
	installs []func() (string, error)
)

// insideVariable is set only for the test process inside the namespaces.
const insideVariable = "LVRENDER_ISOLATED"

// TestMain gets the programs, and then runs the tests again in network and process namespaces of their own,
// since Argo CD's application controller cannot be told to serve its metrics on loopback only.
func TestMain(m *testing.M) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var err error
	if os.Getenv(insideVariable) == "" {
		err = runIsolated(ctx)
	} else if err = controlplane.RaiseLoopback(); err == nil {
		os.Exit(m.Run())
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "delivery:", err)
		os.Exit(1)
	}
}

func runIsolated(ctx context.Context) error {
	kubeBin, err := controlplane.Programs()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "lvrender-delivery-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	bin, err := build(ctx, scratch)
	if err != nil {
		return err
	}
	for _, install := range installs {
		dir, err := install()
		if err != nil {
			return err
		}
		bin += ":" + dir
	}
	cmd := controlplane.Confined(ctx, slices.Concat([]string{"--net", "--map-root-user", "--"}, os.Args)...)
	// None of the user's settings for Git, Argo CD or proxies get in.
	cmd.Env = []string{
		insideVariable + "=1", "LVRENDER_KUBE_BIN=" + kubeBin, "HOME=" + scratch, "TMPDIR=" + scratch,
		"PATH=" + bin + ":" + os.Getenv("PATH") + ":/usr/sbin",
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// build returns a folder with the tools, kustomize and our own programs. It links each tool's source into scratch.
func build(ctx context.Context, scratch string) (string, error) {
	bin, err := filepath.Abs("../../../.cache/bin")
	if err != nil {
		return "", err
	}
	if _, err := goIn(ctx, "../../..", "build", "-o", bin+"/", "./cmd/...", "sigs.k8s.io/kustomize/kustomize/v5"); err != nil {
		return "", err
	}
	for _, tool := range tools {
		if _, err := goIn(ctx, tool.pinnedIn, "build", "-gcflags=all="+tool.gcflags, "-ldflags=-s -w", "-o", filepath.Join(bin, tool.name), path.Join(tool.module, tool.main)); err != nil {
			return "", err
		}
		dir, err := goIn(ctx, tool.pinnedIn, "list", "-m", "-f", "{{.Dir}}", tool.module)
		if err != nil {
			return "", err
		}
		if err := os.Symlink(dir, filepath.Join(scratch, tool.name)); err != nil {
			return "", err
		}
	}
	return bin, nil
}

func goIn(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}

// source returns the folder of a tool's module, which has its CRDs.
func source(name string) string { return filepath.Join(os.TempDir(), name) }
