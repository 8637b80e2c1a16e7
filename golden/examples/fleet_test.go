package examples_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestFleetRendersInOneCommand(t *testing.T) {
	dir := copyOf(t, "fleet")
	check(t, os.RemoveAll(filepath.Join(dir, "rendered")))
	output(t, command(t, dir, "lvrender", "render", "--each", "clusters/east", "clusters/west", "-o", "rendered"))
	for cluster, want := range map[string]struct {
		disks int
		image string
	}{"east": {1, "diskmaker-rhel9:v4.22"}, "west": {2, "diskmaker-rhel9:v4.20"}} {
		manifests := output(t, command(t, dir, "kustomize", "build", "rendered/"+cluster))
		if diff := cmp.Diff(output(t, build(t, filepath.Join(dir, "clusters", cluster))), manifests); diff != "" {
			t.Errorf("%s: -kustomize +lvrender:\n%s", cluster, diff)
		}
		if disks := strings.Count(manifests, "- /dev/disk/by-path/"); disks != want.disks || !strings.Contains(manifests, want.image) {
			t.Errorf("%s has %d disks, want %+v", cluster, disks, want)
		}
	}
}

func TestApplicationSet(t *testing.T) {
	repository := filepath.Join(examples, "fleet")
	set := find[struct {
		Spec struct {
			GoTemplate        bool
			GoTemplateOptions []string
			Generators        []struct {
				Git struct{ Directories []struct{ Path string } }
			}
			PreservedFields struct{ Annotations []string }
			SyncPolicy      struct{ PreserveResourcesOnDeletion bool }
			Template        any
		}
	}](t, read(t, repository, "applicationset.yaml"), "ApplicationSet").Spec
	if !set.GoTemplate || !set.SyncPolicy.PreserveResourcesOnDeletion {
		t.Errorf("want goTemplate and preserveResourcesOnDeletion: %+v", set)
	}
	if kept := set.PreservedFields.Annotations; !slices.Contains(kept, "argocd.argoproj.io/deletion-approved") {
		t.Errorf("the controller would erase the confirmation of a prune, since it keeps only %q", kept)
	}
	text, err := yaml.Marshal(set.Template)
	check(t, err)
	parsed, err := template.New("application").Option(set.GoTemplateOptions...).Parse(string(text))
	check(t, err)
	matches, err := filepath.Glob(filepath.Join(repository, set.Generators[0].Git.Directories[0].Path))
	check(t, err)

	var generated []string
	for _, match := range matches {
		path, err := filepath.Rel(repository, match)
		check(t, err)
		// The parameters of the Git directory generator.
		parameters := map[string]map[string]string{"path": {"path": path, "basename": filepath.Base(path), "basenameNormalized": filepath.Base(path)}}
		var filled strings.Builder
		check(t, parsed.Execute(&filled, parameters))
		var app application
		check(t, yaml.Unmarshal([]byte(filled.String()), &app))
		app.wantSafe(t)
		wantConfirmedPrune(t, filepath.Join(repository, app.Spec.Source.Path))
		generated = append(generated, app.Metadata.Name+" "+app.Spec.Source.Path+" "+app.Spec.Destination.Name)
	}
	if want := []string{"local-storage-east rendered/east east", "local-storage-west rendered/west west"}; !slices.Equal(generated, want) {
		t.Errorf("generated %q, want %q", generated, want)
	}
}
