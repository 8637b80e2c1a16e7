package plan_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/render"
)

// A certain outcome is what really happens, whichever sources are given. So hiding a
// source never changes one. Nor does hiding a source make an uncertain outcome certain.
func TestHidingSourcesOnlyTakesCertaintyAway(t *testing.T) {
	dir, certain, uncertain := t.TempDir(), map[string]int{}, 0
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		options := render.Options{Review: true}
		options.Stdin = strings.NewReader(w.manifests())
		result, err := render.Paths([]string{"-"}, options)
		if err != nil {
			t.Fatalf("%v\n%s", err, w.manifests())
		}
		var files []string
		sources := w.sources()
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			files = append(files, filepath.Join(dir, name))
			if err := os.WriteFile(filepath.Join(dir, name), []byte(sources[name]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		futures, whole := w.futures(), map[*block]survey.Row{}
		// The first subset has every source.
		for subset := 1<<len(files) - 1; subset > 0; subset-- {
			var given []string
			for i, file := range files {
				if subset&(1<<i) != 0 {
					given = append(given, file)
				}
			}
			for _, d := range planOf(t, result, given).Disks {
				b := w.find(d)
				if len(given) == len(files) {
					whole[b] = d
				}
				if !d.Certain {
					if uncertain++; !strings.Contains(d.Reason, "settle") && !strings.Contains(d.Reason, "maxDeviceCount") && !strings.Contains(d.Reason, "force wipe") &&
						!strings.Contains(d.Reason, "no inventory shows") {
						t.Fatalf("%v: no source is named for %+v", given, d)
					}
					continue
				}
				certain[string(d.Outcome)]++
				for _, future := range futures {
					if want := future[b]; string(d.Outcome) != want.outcome || d.Class != want.class || d.PV != "" && d.PV != want.pv {
						t.Fatalf("%v: certain of %+v, but %+v can happen\n%s\n%v", given, d, want, w.manifests(), sources)
					}
				}
				if !whole[b].Certain {
					t.Fatalf("%v: certain of %+v, but with every source it is %+v\n%s", given, d, whole[b], w.manifests())
				}
			}
		}
	})
	if len(certain) < 5 || uncertain == 0 {
		t.Errorf("the cases were too tame: %v certain, %d uncertain", certain, uncertain)
	}
}

func planOf(t rapid.TB, result *render.Result, files []string) *plan.Plan {
	disks, err := hardware.Read(files)
	if err != nil {
		t.Fatal(err)
	}
	return plan.New("", sideOf(t, result, disks).Survey)
}

// find returns the real device that an entry of a plan is about.
func (w *world) find(d survey.Row) *block {
	for _, b := range w.all() {
		if slices.Contains(b.paths(), d.Path) {
			return b
		}
	}
	return nil
}

func sideOf(t rapid.TB, result *render.Result, known *hardware.Hardware) *load.Side {
	side, err := load.NewSide(result, known)
	if err != nil {
		t.Fatal(err)
	}
	return side
}
