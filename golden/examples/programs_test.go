// Package examples_test uses everything under examples/ as its comments and the docs say to.
package examples_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"
)

const (
	checkout = "../.."
	examples = checkout + "/examples"
)

// bin holds lvrender and kustomize, and nothing else.
var bin string

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "lvrender-examples-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

var buildPrograms = sync.OnceValue(func() error {
	// "go test" runs again only if a file that this process looked at has changed.
	for _, dir := range []string{"cmd/lvrender", "render", "functions", "schemas", "docs", "examples"} {
		err := filepath.WalkDir(filepath.Join(checkout, dir), func(path string, _ fs.DirEntry, err error) error {
			_, statErr := os.Stat(path)
			return errors.Join(err, statErr)
		})
		if err != nil {
			return err
		}
	}
	if said, err := exec.Command("go", "build", "-o", bin, checkout+"/cmd/lvrender").CombinedOutput(); err != nil {
		return fmt.Errorf("building lvrender: %w\n%s", err, said)
	}
	kustomize, err := exec.Command("go", "tool", "-n", "kustomize").Output()
	if err != nil {
		return fmt.Errorf("go tool kustomize: %w", err)
	}
	return os.Symlink(strings.TrimSpace(string(kustomize)), filepath.Join(bin, "kustomize"))
})

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command runs one of the two programs with no stdin, no home and no other program in reach.
func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	t.Helper()
	check(t, buildPrograms())
	cmd := exec.Command(filepath.Join(bin, program), args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + bin}
	return cmd
}

func build(t *testing.T, dir string) *exec.Cmd {
	t.Helper()
	return command(t, dir, "kustomize", "build", "--enable-alpha-plugins", "--enable-exec", ".")
}

// output returns stdout, and fails on any word to stderr: an example raises no warning.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s in %s: %v\n%s%.2000s", cmd, cmd.Dir, err, &stderr, stdout)
	}
	return string(stdout)
}

// refusal returns the stderr of a command that must fail and print no manifest.
func refusal(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	stdout, err := cmd.Output()
	failure, ok := errors.AsType[*exec.ExitError](err)
	if !ok || len(stdout) > 0 {
		t.Fatalf("%s in %s: %v with %d bytes of output, want a failure and none", cmd, cmd.Dir, err, len(stdout))
	}
	return string(failure.Stderr)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

func edit(t *testing.T, dir, name, old, replacement string) {
	t.Helper()
	text := read(t, dir, name)
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", name, old)
	}
	write(t, dir, name, strings.ReplaceAll(text, old, replacement))
}

// copyOf returns an example as a user has it: alone, outside the checkout.
func copyOf(t *testing.T, example string) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(examples, example))))
	return dir
}

// find decodes the one object of a kind among the manifests.
func find[T any](t *testing.T, manifests, kind string) (object T) {
	t.Helper()
	found := 0
	for document := range strings.SplitSeq(manifests, "\n---\n") {
		if strings.Contains(document, "\nkind: "+kind+"\n") {
			found++
			check(t, yaml.Unmarshal([]byte(document), &object))
		}
	}
	if found != 1 {
		t.Fatalf("found %d of kind %s, want one", found, kind)
	}
	return object
}
