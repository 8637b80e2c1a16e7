package render_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
)

// Each cluster patches the one disk of a base with another. It has both only
// if a schema of its own says that the list merges; the archive is checked against kustomize too.
const schemasArchive = "../golden/testdata/kustomize/openapi.txtar"

var merges = map[string]bool{
	"plain": false, "other-version": false, "broken-schema": false,
	"own-schema": true, "base-schema": true, "component-schema": true, "linked-schema": true, "later-patch": true,
}

// neighbours writes the clusters, and returns a function that renders one to its bytes or its error.
func neighbours(t *testing.T) (dir string, rendered func(cluster string) string) {
	archive, err := txtar.ParseFile(schemasArchive)
	dir = t.TempDir()
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err == nil {
		err = os.Symlink("any-name", filepath.Join(dir, "linked", "kustomization.yaml"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir, func(cluster string) string {
		result, err := render.Paths([]string{filepath.Join(dir, cluster)}, render.Options{})
		if err != nil {
			return err.Error()
		}
		text, err := output.YAML(result.Objects)
		if err != nil {
			return err.Error()
		}
		return string(text)
	}
}

func TestAClusterRendersTheSameAloneAndAmongOthers(t *testing.T) {
	_, rendered := neighbours(t)
	names, alone := slices.Sorted(maps.Keys(merges)), map[string]string{}
	for _, name := range names {
		openapi.ResetOpenAPI()
		alone[name] = rendered(name)
		if strings.Contains(alone[name], "wwn-base") != merges[name] || strings.Contains(alone[name], "wwn-patch") == (name == "broken-schema") {
			t.Fatalf("%s alone:\n%s", name, alone[name])
		}
	}
	// Ordinary clusters are most of a fleet, and only after a few of them do builds run side by side.
	cluster := rapid.OneOf(rapid.Just("plain"), rapid.Just("plain"), rapid.SampledFrom(names))
	lanes := rapid.SliceOfN(rapid.SliceOfN(cluster, 2, 5), 1, 4)
	check := func(lanes [][]string) {
		var running sync.WaitGroup
		for _, lane := range lanes {
			running.Go(func() {
				for _, name := range lane {
					if got := rendered(name); got != alone[name] {
						t.Errorf("among %v, %s differs (-alone +got):\n%s", lanes, name, cmp.Diff(alone[name], got))
					}
				}
			})
		}
		running.Wait()
	}
	// Every build with a schema parses the built-in one anew, so the cases are few.
	for seed := range 5 {
		check(lanes.Example(seed))
	}
	for _, name := range []string{"base-schema", "linked-schema"} {
		check([][]string{{"plain", "plain", "plain", name, "plain"}})
	}
}

func TestTheCallersOwnUseOfKustomizeChangesNoRender(t *testing.T) {
	dir, rendered := neighbours(t)
	t.Cleanup(openapi.ResetOpenAPI)
	want := rendered("plain")
	for name, meddle := range map[string]func() error{
		"a build": func() error {
			_, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), filepath.Join(dir, "own-schema"))
			return err
		},
		"an added schema": func() error {
			schema, err := os.ReadFile(filepath.Join(dir, "own-schema", "schema.json"))
			return errors.Join(err, openapi.AddSchema(schema))
		},
	} {
		// After these, the built-in schema is shared.
		for range 3 {
			rendered("plain")
		}
		if err := meddle(); err != nil {
			t.Fatal(err)
		}
		if got := rendered("plain"); got != want {
			t.Errorf("after %s (-want +got):\n%s", name, cmp.Diff(want, got))
		}
	}
}
