package normalize

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/render/normalize"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

var cluster *controlplane.Cluster

func TestMain(m *testing.M) {
	var err error
	if cluster, err = controlplane.Launch(controlplane.Options{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer cluster.Stop()
	m.Run()
}

func TestWrittenWorkloads(t *testing.T) {
	for _, name := range []string{"csi", "monitoring", "batch", "stateful", "access"} {
		input, err := os.ReadFile(filepath.Join(controlplane.Root(t), "render/normalize/testdata", name, "input.yaml"))
		if err != nil {
			t.Fatal(err)
		}
		for _, object := range controlplane.Objects(t, string(input)) {
			if object.GetKind() != "Secret" { // It passes through, and is there for the dependency hash.
				t.Run(name+"/"+object.GetKind()+"/"+object.GetName(), func(t *testing.T) { check(t, object) })
			}
		}
	}
}

func TestGeneratedWorkloads(t *testing.T) {
	for seed := range uint64(240) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			object := controlplane.Objects(t, g.object(fmt.Sprintf("generated-%d", seed)))[0]
			check(t, object)
			shuffled := object.DeepCopy()
			eachSet(shuffled.Object, func(items []any) {
				g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
			})
			if diff := cmp.Diff(normalized(t, object, true), normalized(t, shuffled, true)); diff != "" {
				t.Errorf("the order of a set shows:\n%s", diff)
			}
			if t.Failed() {
				t.Log(text(object.Object))
			}
		})
	}
}

func check(t *testing.T, original *unstructured.Unstructured) {
	normal := normalized(t, original, false)
	if diff := cmp.Diff(normal, normalized(t, normal, false)); diff != "" {
		t.Errorf("normalizing twice (-once +twice):\n%s", diff)
	}

	fromOriginal := store(t, original)
	// The one documented refusal: a Job's pod template is sorted, though immutable.
	if original.GetKind() != "Job" {
		apply(t, normal)
	}
	remove(t, original)
	fromNormal := store(t, normal)
	first := apply(t, normal)
	if second := apply(t, normal); second.GetResourceVersion() != first.GetResourceVersion() {
		t.Errorf("a second apply changed the object:\n%s", cmp.Diff(first, second))
	}
	remove(t, normal)

	if diff := cmp.Diff(normal.Object, declared(fromNormal, normal)); diff != "" {
		t.Errorf("the server changed the normalized object (-normalized +stored):\n%s", diff)
	}
	if diff := cmp.Diff(meaning(declared(fromOriginal, normal)), meaning(declared(fromNormal, normal))); diff != "" {
		t.Errorf("the meaning changed (-original +normalized):\n%s", diff)
	}
	specHash := func(object *unstructured.Unstructured) string {
		return normalized(t, object, true).GetAnnotations()[schemas.SpecHashAnnotation]
	}
	if manifest, live := specHash(original), specHash(fromOriginal); manifest != live || live == "" {
		t.Errorf("the manifest hashes as %q, and the stored object as %q", manifest, live)
	}
}

func normalized(t *testing.T, object *unstructured.Unstructured, hash bool) *unstructured.Unstructured {
	t.Helper()
	items, err := normalize.Filter{Hash: hash}.Filter([]*yaml.RNode{yaml.NewRNode(krm.Node(object.Object))})
	if err != nil {
		t.Fatal(err)
	}
	data, err := krm.JSON(items[0].YNode())
	if err != nil {
		t.Fatal(err)
	}
	return controlplane.Objects(t, string(data))[0]
}

// store creates an object and reads it back, since storage respells things too.
func store(t *testing.T, object *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	options := metav1.CreateOptions{FieldManager: "test", FieldValidation: metav1.FieldValidationStrict}
	if _, err := cluster.Resource(t, object).Create(t.Context(), object, options); err != nil {
		t.Fatalf("creating %s: %v", text(object.Object), err)
	}
	return cluster.Live(t, object)
}

func apply(t *testing.T, object *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	return cluster.Apply(t, text(object.Object))[0]
}

func remove(t *testing.T, object *unstructured.Unstructured) {
	t.Helper()
	// A Job is otherwise kept for a garbage collector, and none runs here.
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	if err := cluster.Resource(t, object).Delete(t.Context(), object.GetName(), options); err != nil {
		t.Fatal(err)
	}
}
