//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInitFinishesOnceItHasBegunToWrite(t *testing.T) {
	for range 5 {
		// Making so many directories takes long enough for the signal to arrive meanwhile.
		top := filepath.Join(t.TempDir(), "top")
		dir := filepath.Join(top, strings.Repeat("d/", 300))
		cmd := exec.Command("lvrender", "init", dir)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); ; {
			if _, err := os.Stat(top); err == nil {
				break
			} else if time.Since(start) > time.Minute {
				t.Fatal("init wrote nothing")
			}
		}
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Fatalf("init ended with: %v", err)
		}
		if _, err := os.Stat(filepath.Join(dir, "kustomization.yaml")); err != nil {
			t.Fatal(err)
		}
	}
}
