package machine

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestScratchOfAKilledRunIsRemoved(t *testing.T) {
	parent := t.TempDir()
	debian, killed := filepath.Join(parent, "bookworm"), filepath.Join(parent, scratchPrefix+"killed")
	for _, dir := range []string{debian, filepath.Join(killed, "disks")} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	running, removeRunning, err := newScratch(parent)
	if err != nil {
		t.Fatal(err)
	}
	defer removeRunning()
	_, removeFinished, err := newScratch(parent)
	if err != nil {
		t.Fatal(err)
	}
	removeFinished()

	left, err := filepath.Glob(filepath.Join(parent, "*"))
	if want := []string{debian, running}; err != nil || !slices.Equal(left, want) {
		t.Errorf("got %v and %v, want %v", left, err, want)
	}
}
