package lint_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
)

// Each archive holds an input, its hardware in a directory that the input leaves out, and last the exact findings.
func TestHardwareRulesHaveTheirExactMessages(t *testing.T) {
	dir, err := filepath.Abs("testdata")
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archive: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			t.Chdir(t.TempDir())
			if err := txtar.Write(&txtar.Archive{Files: archive.Files[:len(archive.Files)-1]}, "."); err != nil {
				t.Fatal(err)
			}
			sides, err := load.Each(load.Request{Paths: []string{"."}, Hardware: []string{".hardware"}}, load.Cluster.Render)
			if err != nil {
				t.Fatal(err)
			}
			got := lint.Check(sides[0].Value).Error()
			if os.Getenv("LVRENDER_UPDATE") == "1" {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(strings.TrimSpace(string(want.Data)), got); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}
