package golden

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/golden/internal/sample"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// record is a directory that an earlier lvrender wrote with "render -o", and its input.
type record struct{ input, output string }

var (
	firstRelease = record{released + "/cases/all-kinds/input.yaml", released + "/rendered"}
	records      = map[string]record{
		"9e4e69d":        firstRelease,
		"85dc391 policy": {later + "/policy/input.yaml", later + "/policy/rendered"},
		"85dc391 gate":   {later + "/gate/input.yaml", later + "/gate/rendered"},
	}
)

func eachRecord(t *testing.T, test func(*testing.T, record)) {
	for name, r := range records {
		t.Run(name, func(t *testing.T) { test(t, r) })
	}
}

// inputWith returns the path of a copy of the input, with an edit of its config.
func (r record) inputWith(t *testing.T, edit func(*schemas.RenderConfigSpec)) string {
	path := filepath.Join(t.TempDir(), "input.yaml")
	write(t, path, string(withSettings(t, read(t, r.input), edit)))
	return path
}

func (r record) copyOfOutput(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "rendered")
	check(t, os.CopyFS(dir, os.DirFS(r.output)))
	return dir
}

// change returns what diff makes of going from the output to an input. render --check, which has no JSON, must print the same.
func (r record) change(t *testing.T, input string) change {
	want, _, wantCode := compare(t, "diff", r.output, input)
	got, stderr, code := compare(t, "render", input, "-o", r.copyOfOutput(t), "--check")
	same(t, "render --check", want, got)
	if code != wantCode || strings.Contains(stderr, "warning") {
		t.Errorf("render --check exits with %d, want %d and no warning:\n%s", code, wantCode, stderr)
	}
	return changeOf(t, r.output, input)
}

// rewrite writes a render over a copy of the output, and returns the copy.
func (r record) rewrite(t *testing.T, result *render.Result, atLeast int) string {
	dir := r.copyOfOutput(t)
	changes, err := output.WriteDir(dir, result.Objects, nil)
	check(t, err)
	if changes.Written < atLeast {
		t.Errorf("got %+v, want at least %d files written", changes, atLeast)
	}
	files, err := output.Files(result.Objects)
	check(t, err)
	for name, want := range files {
		same(t, name, want, read(t, filepath.Join(dir, name)))
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*_*")); len(left) > len(files) {
		t.Errorf("files of the old output are left among %v", left)
	}
	return dir
}

// onlyAnUpdate fails unless the change is confined to the CRDs and alerts, and harmless.
func onlyAnUpdate(t *testing.T, change change) {
	t.Helper()
	if len(change.Warnings) > 0 {
		t.Errorf("warnings:\n%v", change.Warnings)
	}
	for _, file := range change.Files {
		if kind, _, _ := strings.Cut(file.Name, "_"); file.Action != "update" || kind != "customresourcedefinition" && kind != "prometheusrule" {
			t.Errorf("%s differs:\n%s", file.Name, file.Patch)
		}
	}
	for _, consequence := range change.Consequences {
		if consequence.Impact != "update" || !consequence.Certain {
			t.Errorf("upgrading lvrender has the consequence %+v", consequence)
		}
	}
}

func TestWithTheRecipeReleasedOutputIsOnlyUpdated(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		onlyAnUpdate(t, r.change(t, r.inputWith(t, oldDefaults)))
	})
}

func TestTheNewDefaultsRestartPodsAndCostNoPV(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		change := r.change(t, r.inputWith(t, newDefaults))
		var impacts []string
		for _, consequence := range change.Consequences {
			impacts = append(impacts, consequence.Impact)
		}
		if !slices.Equal(slices.Compact(impacts), []string{"restart", "update"}) || len(change.Warnings) > 0 {
			t.Errorf("got the consequences %+v, and the warnings:\n%v", change.Consequences, change.Warnings)
		}
	})
}

// laterRender is what a release with other CRDs and alerts than today's would render.
func laterRender(t *testing.T) *render.Result {
	next := result(t, nil, firstRelease.inputWith(t, oldDefaults))
	for _, object := range next.Objects {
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
	return next
}

func TestReleasedOutputIsRewrittenWithNoWarning(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		r.rewrite(t, result(t, nil, r.inputWith(t, oldDefaults)), 0)
		r.rewrite(t, result(t, nil, r.inputWith(t, newDefaults)), 1)
	})
}

func TestOtherCRDsAndAlertsAreOnlyAnUpdate(t *testing.T) {
	dir := firstRelease.rewrite(t, laterRender(t), 6)
	onlyAnUpdate(t, changeOf(t, firstRelease.output, dir))
}

// An overlay renders the committed output of its base again.
func TestReleasedOutputIsStillAnInput(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		input := r.inputWith(t, newDefaults)
		config, _ := splitConfig(read(t, input))
		names, _ := output.Listed(r.output)
		documents := []string{config}
		for _, name := range slices.Backward(names) {
			documents = append(documents, string(read(t, filepath.Join(r.output, name))))
		}
		same(t, "rendered again", rendered(t, nil, input), rendered(t, sample.Join(documents), "-"))
		if warnings := result(t, sample.Join(documents), "-").Warnings; len(warnings) > 0 {
			t.Errorf("warnings:\n%v", warnings)
		}
	})
}
