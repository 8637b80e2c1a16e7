package golden

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/golden/internal/sample"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/diff"
	"github.com/lvrender/lvrender/render/diff/impact"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// The released binary wrote releasedOutput from releasedInput, with "render -o".
const (
	releasedInput  = released + "/cases/all-kinds/input.yaml"
	releasedOutput = released + "/rendered"
)

func copyOfReleasedOutput(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "rendered")
	check(t, os.CopyFS(dir, os.DirFS(releasedOutput)))
	return dir
}

// aboutOutput leaves out the warning that releasedInput's set of multipath devices draws, whoever rendered it.
func aboutOutput(warnings finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(warnings), func(f finding.Finding) bool { return f.Rule == "set-takes-formatted" })
}

// onlyAnUpdate fails unless the change is confined to the CRDs and alerts, and harmless.
func onlyAnUpdate(t *testing.T, change *diff.Change) {
	t.Helper()
	if warnings := aboutOutput(change.Warnings); len(warnings) > 0 {
		t.Errorf("warnings:\n%v", warnings)
	}
	for _, file := range change.Files {
		if kind, _, _ := strings.Cut(file.Name, "_"); file.Action != "update" || kind != "customresourcedefinition" && kind != "prometheusrule" {
			t.Errorf("%s differs:\n%s", file.Name, file.Patch)
		}
	}
	for _, consequence := range change.Consequences {
		if consequence.Impact != impact.Update || !consequence.Certain {
			t.Errorf("upgrading lvrender has the consequence %+v", consequence)
		}
	}
}

func TestReleasedOutputIsStillDiffed(t *testing.T) {
	outcomes, err := diff.Request{Paths: []string{releasedOutput, releasedInput}}.Run(t.Context())
	check(t, err)
	onlyAnUpdate(t, outcomes[0].Value)

	var options render.Options
	options.OutputDir = copyOfReleasedOutput(t)
	change, err := diff.Check([]string{releasedInput}, options)
	check(t, err)
	onlyAnUpdate(t, change)
}

// laterRender is what a release with other CRDs and alerts than today's would render.
func laterRender(t *testing.T) *render.Result {
	later := result(t, nil, releasedInput)
	for _, object := range later.Objects {
		switch object.GetKind() {
		case "CustomResourceDefinition":
			krm.Set(krm.Get(object.YNode(), "spec", "versions").Content[0], krm.String("Reworded."), "schema", "openAPIV3Schema", "description")
		case "PrometheusRule":
			krm.Set(krm.Get(object.YNode(), "spec", "groups").Content[0], krm.String("7m"), "interval")
		default:
			continue
		}
		_, err := hash.Filter{}.Filter([]*yaml.RNode{object})
		check(t, err)
	}
	return later
}

func TestReleasedOutputIsRewrittenWithNoWarning(t *testing.T) {
	for name, c := range map[string]struct {
		result  *render.Result
		atLeast int
	}{"today": {result(t, nil, releasedInput), 0}, "with other CRDs and alerts": {laterRender(t), 6}} {
		t.Run(name, func(t *testing.T) {
			dir := copyOfReleasedOutput(t)
			changes, err := output.WriteDir(dir, c.result.Objects)
			check(t, err)
			if len(changes.Warnings) > 0 || changes.Removed > 0 || changes.Written < c.atLeast {
				t.Errorf("got %+v, want at least %d files written, none removed and no warning", changes, c.atLeast)
			}
			files, err := output.Files(c.result.Objects)
			check(t, err)
			for name, want := range files {
				same(t, name, want, read(t, filepath.Join(dir, name)))
			}
			outcomes, err := diff.Request{Paths: []string{releasedOutput, dir}}.Run(t.Context())
			check(t, err)
			onlyAnUpdate(t, outcomes[0].Value)
		})
	}
}

// An overlay renders the committed output of its base again.
func TestReleasedOutputIsStillAnInput(t *testing.T) {
	config, _ := splitConfig(read(t, releasedInput))
	names, _ := output.Listed(releasedOutput)
	documents := []string{config}
	for _, name := range slices.Backward(names) {
		documents = append(documents, string(read(t, filepath.Join(releasedOutput, name))))
	}
	same(t, "rendered again", rendered(t, nil, releasedInput), rendered(t, sample.Join(documents), "-"))
	if warnings := aboutOutput(result(t, sample.Join(documents), "-").Warnings); len(warnings) > 0 {
		t.Errorf("warnings:\n%v", warnings)
	}
}
