package examples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheREADMEShowsWhatItsCommandsPrint(t *testing.T) {
	check(t, buildPrograms())
	workspace := t.TempDir()
	check(t, os.CopyFS(filepath.Join(workspace, "cluster/examples/quickstart"), os.DirFS(filepath.Join(examples, "quickstart"))))
	commit(t, filepath.Join(workspace, "cluster"))
	blocks := strings.Split(read(t, checkout, "README.md"), "```console\n")[1:]
	if len(blocks) < 2 {
		t.Fatal("the README shows no plan and no diff")
	}
	for _, block := range blocks {
		block, _, _ = strings.Cut(block, "```")
		script, want := "exec 2>/dev/null\n", ""
		for line := range strings.Lines(block) {
			if command, typed := strings.CutPrefix(line, "$ "); typed {
				script += command
			} else {
				want += line
			}
		}
		// A diff that finds a difference exits with 1.
		got, _ := bash(workspace, script, []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + workspace})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s-README +got:\n%s", script, diff)
		}
	}
}
