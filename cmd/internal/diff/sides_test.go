package diff_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawVolumes returns a volume for each name, with disks of its own.
func drawVolumes(t *rapid.T, names []string) string {
	some := func(label string, of ...string) string {
		return strings.Join(rapid.SliceOfNDistinct(rapid.SampledFrom(of), 1, 2, rapid.ID).Draw(t, label), ", ")
	}
	var text strings.Builder
	for _, name := range names {
		fmt.Fprintf(&text, `---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: %s}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]]}
  tolerations: [%s]
  storageClassDevices: [{storageClassName: %s, devicePaths: [%s], forceWipeDevicesAndDestroyAllData: %t}]
`, name, some("hosts", "a", "b", "c"), rapid.SampledFrom([]string{"", "{operator: Exists}"}).Draw(t, "toleration"),
			name+rapid.SampledFrom([]string{"", "", "-other"}).Draw(t, "class"),
			some("devices", "/dev/disk/by-id/"+name+"-1", "/dev/disk/by-id/"+name+"-2"), rapid.Bool().Draw(t, "wipe"))
	}
	return text.String()
}

func impactsOf(t *testing.T, before, after string) string {
	return fmt.Sprint(diff.NewReport(must(diff.Run(t.Context(), load.Request{Paths: []string{before, after}}, ""))...).Impacts)
}

// drawSources returns an old and a new input. Both have generated objects of the old one:
// a few, or all, as when someone edits the volumes in a saved render.
func drawSources(t *testing.T, rt *rapid.T) (sources [2]string) {
	names := []string{"db", "logs"}[:rapid.IntRange(1, 2).Draw(rt, "volumes")]
	texts := []string{drawVolumes(rt, names), drawVolumes(rt, names)}
	whole, canonical := rapid.Bool().Draw(rt, "whole"), rapid.Bool().Draw(rt, "canonical")
	copied := slices.DeleteFunc(rendered(t, texts[0]).Objects, func(object *yaml.RNode) bool {
		return !krm.Generated(object) || !whole && rapid.IntRange(0, 3).Draw(rt, "copy") > 0
	})
	for i, text := range texts {
		if canonical {
			text = string(must(output.YAML(slices.DeleteFunc(rendered(t, text).Objects, func(object *yaml.RNode) bool {
				return krm.Identify(object).Group != schemas.StorageGroup
			}))))
		}
		sources[i] = text + "---\n" + string(must(output.YAML(copied)))
	}
	return sources
}

func TestTwoSourcesHaveTheImpactsOfTheirRenders(t *testing.T) {
	pairs := rapid.Custom(func(rt *rapid.T) [2]string { return drawSources(t, rt) })
	// A case takes a dozen renders, so they are fewer than rapid would make.
	for seed := range 30 {
		dir := t.TempDir()
		var sources, renders [2]string
		for i, text := range pairs.Example(seed) {
			sources[i], renders[i] = filepath.Join(dir, fmt.Sprint(i, ".yaml")), filepath.Join(dir, fmt.Sprint(i))
			if err := os.WriteFile(sources[i], []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			must(output.WriteDir(renders[i], must(render.Paths(sources[i:i+1], render.Options{Review: true})).Objects, nil))
		}
		for from, to := range []int{1, 0} {
			if got, want := impactsOf(t, sources[from], sources[to]), impactsOf(t, renders[from], renders[to]); got != want {
				t.Errorf("with seed %d, from side %d, the sources give %s and their renders %s", seed, from, got, want)
			}
		}
	}
}

// The archives hold every fault that a render refuses.
func TestOnlyAFileThatCannotBeReadStopsTheReviewOfItsRemoval(t *testing.T) {
	unread := []string{"unreadable", "syntax", "unrendered-template", "kustomization", "foreign-function", "remote-resource", "nothing-to-render"}
	compared := 0
	for _, path := range must(filepath.Glob("../../../render/testdata/rules/*.txtar")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			old := t.TempDir()
			if err := txtar.Write(must(txtar.ParseFile(path)), old); err != nil {
				t.Fatal(err)
			}
			outcomes, err := diff.Run(t.Context(), load.Request{Paths: []string{old, "testdata/volume.yaml"}}, "")
			if err == nil {
				compared++
				for _, format := range []string{"text", "markdown", "json"} {
					if !strings.Contains(formatted(t, format, outcomes...), "LocalVolume/db") {
						t.Errorf("the %s report lacks the new volume", format)
					}
				}
				return
			}
			faults, _ := errors.AsType[finding.List](err)
			if !slices.ContainsFunc(faults, func(f finding.Finding) bool { return slices.Contains(unread, f.Rule) }) {
				t.Error(err)
			}
		})
	}
	if compared == 0 {
		t.Error("no archive was compared")
	}
}
