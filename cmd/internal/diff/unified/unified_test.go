package unified_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/diff/unified"
)

func TestPatchTakesEveryDiff(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{"a\n", "b\n", "c\n", "\n", "-- x\n", "++ y\n", "@@ z\n", "é\n", "\xff\n"}
	dir := t.TempDir()
	var patch strings.Builder
	wanted := map[string]string{}
	for i := range 300 {
		var before, after string
		for range random.IntN(60) {
			line := lines[random.IntN(len(lines))]
			choice := random.IntN(12)
			if choice != 0 {
				before += line
			}
			if choice != 1 {
				after += line
			}
		}
		for _, text := range []*string{&before, &after} {
			if random.IntN(4) == 0 {
				*text += "no newline"
			}
		}
		name, hunks := fmt.Sprint(i), unified.Hunks(before, after)
		if (hunks == "") != (before == after) {
			t.Fatalf("%q to %q gives %q", before, after, hunks)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		if wanted[name] = after; hunks != "" {
			fmt.Fprintf(&patch, "--- a/%s\n+++ b/%s\n%s", name, name, hunks)
		}
	}
	cmd := exec.Command("patch", "-p1", "--fuzz=0", "--force")
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(patch.String())
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "offset") {
		t.Fatalf("patch: %v\n%s", err, out)
	}
	for name, want := range wanted {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("file %s is %q, want %q", name, got, want)
		}
	}
}

// Over 55,295 distinct lines, a rune for each would run into the surrogates.
func TestOneEditInALongTextIsOneHunk(t *testing.T) {
	var text strings.Builder
	for i := range 70_000 {
		fmt.Fprintln(&text, i)
	}
	got := unified.Hunks(text.String(), strings.Replace(text.String(), "\n56000\n", "\nx\n", 1))
	if want := "@@ -55998,7 +55998,7 @@\n 55997\n 55998\n 55999\n-56000\n+x\n 56001\n 56002\n 56003\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}
