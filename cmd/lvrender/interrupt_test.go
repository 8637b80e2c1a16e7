package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lvrender/lvrender/render/output"
)

// volumes returns an input whose every volume is named after the generation.
func volumes(generation string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "---\n{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {name: %s-%d}}\n", generation, i)
	}
	return text.String()
}

// start runs lvrender, and returns a channel that gets the outcome.
func start(t *testing.T, stdin string, args ...string) (*os.Process, chan error) {
	command, done := exec.Command("lvrender", args...), make(chan error, 1)
	command.Stdin = strings.NewReader(stdin)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { done <- command.Wait() }()
	return command.Process, done
}

// generationIn fails unless dir holds the whole output of one generation, and returns its name.
func generationIn(t *testing.T, dir string, count int) (generation string) {
	t.Helper()
	listed, plain := output.Listed(dir)
	entries, err := os.ReadDir(dir)
	if err != nil || !plain || len(entries) != len(listed)+1 {
		t.Fatalf("%s has %d files and lists %d: %v", dir, len(entries), len(listed), err)
	}
	found := map[string]int{}
	for _, name := range listed {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Size() == 0 {
			t.Fatalf("%s is not whole: %v", name, err)
		}
		if volume, ok := strings.CutPrefix(name, "localvolume_openshift-local-storage_"); ok {
			generation, _, _ = strings.Cut(volume, "-")
			found[generation]++
		}
	}
	if len(found) != 1 || found[generation] != count {
		t.Fatalf("%s has the volumes %v, want %d of one generation", dir, found, count)
	}
	return generation
}

// signalAWrite reports whether the signal certainly reached a run while that was writing.
func signalAWrite(t *testing.T, signal os.Signal) bool {
	const count = 400
	parent := t.TempDir()
	out := filepath.Join(parent, "out")
	if _, done := start(t, volumes("old", count), "render", "-", "-o", out); <-done != nil {
		t.Fatal("the first render failed")
	}
	// Until the two directories are exchanged, the hidden one is the one with the new volumes.
	writing := func() bool {
		names, _ := filepath.Glob(filepath.Join(parent, ".lvrender-*", "stage", "*_new-*"))
		return len(names) > 0
	}
	process, done := start(t, volumes("new", count), "render", "-", "-o", out)
	for !writing() && len(done) == 0 {
		time.Sleep(time.Millisecond)
	}
	if err := process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		t.Fatal(err)
	}
	interrupted := writing()
	<-done
	generation := generationIn(t, out, count)
	if signal == os.Kill {
		return writing() && generation == "old"
	}
	if entries, _ := os.ReadDir(parent); generation != "new" || len(entries) != 1 {
		t.Fatalf("the run did not finish its write: the %s volumes are in place, and its parent holds %v", generation, entries)
	}
	return interrupted
}

func TestAKilledRunLeavesTheDirectoryWhole(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		// A run that was over before the signal came proves nothing, and is tried again.
		for attempt := 1; !signalAWrite(t, signal); attempt++ {
			if attempt == 100 {
				t.Fatalf("%v never reached a run that was writing", signal)
			}
		}
	}
}

func TestConcurrentFleetRunsLeaveTheOutputOfOne(t *testing.T) {
	const clusters = 12
	dir := t.TempDir()
	out := filepath.Join(dir, "out")
	var runs []chan error
	// The test holds the directory while the runs start, so that all are under way at once.
	release, err := output.Reserve(out)
	if err != nil {
		t.Fatal(err)
	}
	for _, generation := range []string{"a", "b", "c"} {
		args := []string{"render", "--each", "-o", out}
		for i := range clusters {
			args = append(args, filepath.Join(dir, generation, fmt.Sprint(i, ".yaml")))
			if err := errors.Join(os.MkdirAll(filepath.Join(dir, generation), 0o755), os.WriteFile(args[len(args)-1], []byte(volumes(generation, 2)), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		_, done := start(t, "", args...)
		runs = append(runs, done)
	}
	// A longer run elsewhere gives them time to ignore the lock.
	_, elsewhere := start(t, volumes("other", 400), "render", "-", "-o", filepath.Join(dir, "elsewhere"))
	<-elsewhere
	if entries, _ := os.ReadDir(out); len(entries) > 0 {
		t.Errorf("a run wrote %v while another held the directory", entries)
	}
	release()
	for _, done := range runs {
		if err := <-done; err != nil {
			t.Fatal(err)
		}
	}
	for i := range clusters {
		if first, this := generationIn(t, filepath.Join(out, "0"), 2), generationIn(t, filepath.Join(out, fmt.Sprint(i)), 2); first != this {
			t.Errorf("cluster 0 is from the run %s, and cluster %d from %s", first, i, this)
		}
	}
}
