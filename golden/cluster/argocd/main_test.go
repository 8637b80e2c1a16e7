//go:build argo

package argocd

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const (
	module = "github.com/argoproj/argo-cd/v3"
	redis  = "8.8.0"
	// sourceVariable names Argo CD's source. Only the test process inside the namespaces has it.
	sourceVariable = "LVRENDER_ARGO_SOURCE"
)

// TestMain gets the programs, and then runs the tests again in network and process namespaces of their own,
// since the application controller cannot be told to serve its metrics on loopback only.
func TestMain(m *testing.M) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var err error
	if os.Getenv(sourceVariable) == "" {
		err = runIsolated(ctx)
	} else if err = controlplane.RaiseLoopback(); err == nil {
		os.Exit(m.Run())
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "test-argo:", err)
		os.Exit(1)
	}
}

func runIsolated(ctx context.Context) error {
	kubeBin, err := controlplane.Programs()
	if err != nil {
		return err
	}
	redisBin, err := controlplane.Install("redis-"+redis, "redis-server="+redis)
	if err != nil {
		return err
	}
	bin, source, err := build(ctx)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "lvrender-argo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	cmd := controlplane.Confined(ctx, slices.Concat([]string{"--net", "--map-root-user", "--"}, os.Args)...)
	// None of the user's settings for Git, Argo CD or proxies get in.
	cmd.Env = []string{
		sourceVariable + "=" + source, "LVRENDER_KUBE_BIN=" + kubeBin, "HOME=" + scratch, "TMPDIR=" + scratch,
		"PATH=" + strings.Join([]string{bin, redisBin, os.Getenv("PATH"), "/usr/sbin"}, ":"),
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// build returns a folder with Argo CD, kustomize and our own programs, and that of Argo CD's source.
func build(ctx context.Context) (bin, source string, err error) {
	if bin, err = filepath.Abs("../../../.cache/bin"); err != nil {
		return "", "", err
	}
	var out []byte
	for _, args := range [][]string{
		{"-C", "../../..", "build", "-o", bin + "/", "./cmd/...", "sigs.k8s.io/kustomize/kustomize/v5"},
		{"-C", "../argo", "build", "-o", bin + "/argocd", module + "/cmd"},
		{"-C", "../argo", "list", "-m", "-f", "{{.Dir}}", module},
	} {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Stderr = os.Stderr
		if out, err = cmd.Output(); err != nil {
			return "", "", fmt.Errorf("%s: %w", cmd, err)
		}
	}
	return bin, strings.TrimSpace(string(out)), nil
}

// TestArgoCD has one Argo CD, and gives each story a repository and clusters of its own.
func TestArgoCD(t *testing.T) {
	server := startArgoCD(t)
	for name, story := range map[string]func(*testing.T, *argoCD){
		"routes": testRoutes, "removal": testRemoval, "gate": testGate, "fleet": testFleet,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(t, server)
		})
	}
}

// step runs one part of a story, and ends the story if it fails.
func step(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	if !t.Run(name, test) {
		t.FailNow()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs a program that must succeed, and returns what it printed.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return strings.TrimSpace(controlplane.Run(t, cmd).Must(t))
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

// replaced replaces each of the texts, which must be there, with the one that follows it.
func replaced(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q in:\n%s", pair[0], text)
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}
