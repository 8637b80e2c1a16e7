package impact_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
)

func TestRestartAndRecreateAreExact(t *testing.T) {
	s := &server{Cluster: controlplane.Start(t, controlplane.Options{}), applied: map[string]*unstructured.Unstructured{}}
	seen := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		t.Run(name, func(t *testing.T) {
			sides := [2]*render.Result{rendered(t, changes[name][0]), rendered(t, changes[name][1])}
			s.sync(t, sides[0])
			for from := range sides {
				predicted := map[string][]string{}
				for _, c := range consequences(t, changes[name][from], changes[name][1-from]) {
					if (c.Impact == "restart" || c.Impact == "recreate") && !slices.Contains(predicted[c.Impact], c.Object) {
						predicted[c.Impact] = append(predicted[c.Impact], c.Object)
					}
				}
				happened := s.sync(t, sides[1-from])
				if !reflect.DeepEqual(predicted, happened) {
					t.Errorf("from side %d: predicted %v, but the server shows %v", from, predicted, happened)
				}
				for kind := range happened {
					seen[kind]++
				}
			}
		})
	}
	t.Logf("of %d changes: %v", 2*len(changes), seen)
}

type consequence struct{ Impact, Object string }

// consequences returns what "lvrender diff" foretells of going from one input to another.
func consequences(t *testing.T, before, after string) []consequence {
	t.Helper()
	args := []string{"diff", "--format", "json"}
	for _, text := range []string{before, after} {
		path := filepath.Join(t.TempDir(), "input.yaml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	result := controlplane.Lvrender(t, "", args...)
	var report struct {
		Changes []struct{ Consequences []consequence }
	}
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Code != len(report.Changes) {
		t.Fatalf("lvrender diff: %v: %+v", err, result)
	}
	if len(report.Changes) == 0 {
		return nil
	}
	return report.Changes[0].Consequences
}

func rendered(t *testing.T, text string) *render.Result {
	t.Helper()
	result, err := render.Paths([]string{"-"}, render.Options{Review: true, Options: input.Options{Stdin: strings.NewReader(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// server is a cluster, and the manifests that were last applied to it.
type server struct {
	*controlplane.Cluster
	applied map[string]*unstructured.Unstructured
}

// sync applies a render and prunes the rest. It returns the diskmakers whose stored
// template changed, and the objects that the server refused, which it then makes anew.
func (s *server) sync(t *testing.T, result *render.Result) map[string][]string {
	t.Helper()
	text, err := output.YAML(result.Objects)
	if err != nil {
		t.Fatal(err)
	}
	happened, leftOver := map[string][]string{}, maps.Clone(s.applied)
	for _, object := range controlplane.Objects(t, string(text)) {
		name := object.GetKind() + "/" + object.GetName()
		key := object.GetNamespace() + "/" + name
		earlier := s.applied[key]
		delete(leftOver, key)
		if s.applied[key] = object; reflect.DeepEqual(earlier, object) {
			continue
		}
		template := func() any {
			if earlier == nil || !strings.HasPrefix(name, "DaemonSet/diskmaker-") {
				return nil
			}
			stored, _, _ := unstructured.NestedMap(s.Live(t, object).Object, "spec", "template")
			return stored
		}
		before, err := template(), s.apply(t, object)
		if earlier != nil && apierrors.IsInvalid(err) {
			// That it can be made anew shows that only the update was at fault.
			happened["recreate"] = append(happened["recreate"], name)
			t.Log(err)
			s.remove(t, object)
			err = s.apply(t, object)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !reflect.DeepEqual(before, template()) {
			happened["restart"] = append(happened["restart"], name)
		}
	}
	for key, object := range leftOver {
		if object.GetKind() != "Namespace" {
			s.remove(t, object)
			delete(s.applied, key)
		}
	}
	return happened
}

func (s *server) apply(t *testing.T, object *unstructured.Unstructured) error {
	_, err := s.Resource(t, object).Apply(t.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: "test", Force: true})
	return err
}

// remove also lifts finalizers, since no controller runs.
func (s *server) remove(t *testing.T, object *unstructured.Unstructured) {
	t.Helper()
	client := s.Resource(t, object)
	err := client.Delete(t.Context(), object.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	if err == nil {
		_, err = client.Patch(t.Context(), object.GetName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
	}
	if err != nil && !apierrors.IsNotFound(err) {
		t.Fatal(err)
	}
}
