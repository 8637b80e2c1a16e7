package output_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/output"
)

func object(apiVersion, name, value string) *yaml.RNode {
	return yaml.MustParse(fmt.Sprintf("{apiVersion: %s, kind: Thing, metadata: {name: %q}, value: %s}", apiVersion, name, value))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestWriteDirChangesOnlyWhatItMust(t *testing.T) {
	// A subdirectory rules out the exchange, so both ways of committing are covered.
	for _, foreign := range []string{"README.md", "notes/README.md"} {
		t.Run(foreign, func(t *testing.T) {
			parent := t.TempDir()
			dir := filepath.Join(parent, "out")
			must(output.WriteDir(dir, []*yaml.RNode{object("v1", "same", "1"), object("v1", "changed", "1"), object("v1", "gone", "1")}, nil))
			must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, foreign)), 0o755))
			must(0, os.WriteFile(filepath.Join(dir, foreign), []byte("mine"), 0o644))
			must(0, os.Chmod(dir, 0o750))
			before := must(os.Stat(filepath.Join(dir, "thing_same.yaml")))

			objects := []*yaml.RNode{object("v1", "same", "1"), object("v1", "changed", "2"), object("v1", "new", "1")}
			if got, want := must(output.WriteDir(dir, objects, nil)), (output.Changes{Written: 3, Removed: 1, Unchanged: 1}); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
			if after := must(os.Stat(filepath.Join(dir, "thing_same.yaml"))); !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
				t.Error("an unchanged file was touched")
			}
			want := must(output.Files(objects))
			want[foreign] = []byte("mine")
			for name, content := range want {
				if got := must(os.ReadFile(filepath.Join(dir, name))); string(got) != string(content) {
					t.Errorf("%s holds %q, want %q", name, got, content)
				}
			}
			if len(must(os.ReadDir(dir))) != len(want) || len(must(os.ReadDir(parent))) != 1 {
				t.Errorf("left over: %v in %v", must(os.ReadDir(dir)), must(os.ReadDir(parent)))
			}
			if mode := must(os.Stat(dir)).Mode().Perm(); mode != 0o750 {
				t.Errorf("the directory's mode became %o", mode)
			}
		})
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	var objects []*yaml.RNode
	for _, name := range []string{"plain", "../../up", "system:role", "system-role", "Plain", strings.Repeat("x", 253), "twin"} {
		objects = append(objects, object("v1", name, "1"))
	}
	objects = append(objects, object("example.com/v1", "twin", "1"))
	dir := filepath.Join(t.TempDir(), "out")
	must(output.WriteDir(dir, objects, nil))
	names, plain := output.Listed(dir)
	folded := map[string]bool{}
	for _, name := range names {
		folded[strings.ToLower(name)] = true
		if strings.ContainsAny(name, `/\:`) || len(name) > 255 {
			t.Errorf("unsafe name %q", name)
		}
	}
	if !plain || len(folded) != len(objects) || !folded["thing_plain.yaml"] {
		t.Errorf("names: %v", slices.Sorted(maps.Keys(folded)))
	}
	if changes := must(output.WriteDir(dir, objects[:1], nil)); changes.Removed != len(objects)-1 {
		t.Errorf("removed %d of %d", changes.Removed, len(objects)-1)
	}
}
