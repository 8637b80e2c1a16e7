package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	checkout = "../.."
	tag      = "v1.2.3"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	// What the make that runs these tests was told must not reach the one that they run.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "MAKEFLAGS=")
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(stdout)
}

// clone returns a new repository with the work tree's files in one tagged commit,
// so that changes are tested before they are committed.
func clone(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a clone")
	listed := output(t, command(checkout, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	for name := range strings.SplitSeq(strings.TrimSuffix(listed, "\x00"), "\x00") {
		data, err := os.ReadFile(filepath.Join(checkout, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		check(t, err)
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", dir}, {"tag", tag}} {
		git := command(dir, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"}, args...)...)
		git.Env = append(git.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		output(t, git)
	}
	return dir
}

// chosen returns the platforms in one of the Makefile's variables, and the setting that passes them on to another make.
func chosen(t *testing.T, variable string) (platforms []platform, setting string) {
	t.Helper()
	list := os.Getenv("LVRENDER_" + variable)
	platforms, err := parsePlatforms(list)
	if err != nil {
		t.Fatalf(`LVRENDER_%s, which "make test-release" sets: %v`, variable, err)
	}
	return platforms, variable + "=" + list
}

// makeElsewhere runs a target in a second clone, with another path, commit, time
// zone and umask, and with Go settings that would change the binaries.
func makeElsewhere(t *testing.T, target, setting string) string {
	t.Helper()
	dir := clone(t)
	cmd := command(dir, "sh", "-c", `umask 077 && make "$0" "$1"`, target, setting)
	cmd.Env = append(cmd.Env, "TZ=Asia/Tokyo", "GOFLAGS=-tags=elsewhere", "GOARM64=v8.0,lse")
	output(t, cmd)
	return dir
}

// wantRender returns what the checkout's own source makes of an example.
func wantRender(t *testing.T, example string) string {
	t.Helper()
	manifests := output(t, command(checkout, "go", "run", "./cmd/lvrender", "render", "examples/"+example))
	if !strings.Contains(manifests, "name: diskmaker-manager") {
		t.Fatalf("%s renders no diskmaker:\n%s", example, manifests)
	}
	return manifests
}

func wantVersion(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if got := output(t, cmd); !strings.HasSuffix(got, " "+tag+"\n") {
		t.Errorf("%s printed %q, want the version %s", cmd, got, tag)
	}
}
