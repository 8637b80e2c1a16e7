package cluster

import (
	_ "embed"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

//go:embed testdata/hub.yaml
var hub string

// Strict validation makes a field that the server does not know an error.
var strictApply = metav1.PatchOptions{FieldManager: "test", Force: new(true), FieldValidation: metav1.FieldValidationStrict}

// bareServer returns an API server with no controllers, so that nothing but a
// test writes to it. It has the CRDs that a render may rely on.
func bareServer(t *testing.T) *controlplane.Cluster {
	t.Helper()
	cluster := controlplane.Start(t, controlplane.Options{})
	installMonitoring(t, cluster)
	stored := cluster.Apply(t, controlplane.Render(t, storage))
	remove(t, cluster, byName(stored))
	return cluster
}

func TestGoldenCasesAreStoredAsRendered(t *testing.T) {
	t.Parallel()
	inputs, _ := filepath.Glob(filepath.Join(controlplane.Root(t), "golden", "cases", "*", "input.yaml"))
	if len(inputs) == 0 {
		t.Fatal("there are no golden cases")
	}
	cluster := bareServer(t)
	cluster.Apply(t, hub)
	for _, input := range inputs {
		t.Run(filepath.Base(filepath.Dir(input)), func(t *testing.T) {
			rendered := controlplane.Objects(t, controlplane.Lvrender(t, "", "render", input).Must(t))
			// Another case may give a class of the same name other immutable fields.
			defer remove(t, cluster, byName(rendered))
			for _, o := range rendered {
				if diff := storedDiff(o, apply(t, cluster, o)); diff != "" {
					t.Errorf("%s (-rendered +stored):\n%s", nameOf(o), diff)
				}
			}
			before := versions(t, cluster, byName(rendered))
			for _, o := range rendered {
				apply(t, cluster, o)
			}
			if moved := differing(before, versions(t, cluster, byName(rendered))); len(moved) > 0 {
				t.Errorf("the second apply moved the resourceVersion of %v", moved)
			}
		})
	}
}

func apply(t *testing.T, cluster *controlplane.Cluster, o *object) *object {
	t.Helper()
	stored, err := cluster.Resource(t, o).Patch(t.Context(), o.GetName(), types.ApplyPatchType, []byte(toJSON(t, o)), strictApply)
	if err != nil {
		t.Fatalf("%s: %v", nameOf(o), err)
	}
	return stored
}

// storedDiff is empty when the server added only what it assigns.
func storedDiff(rendered, stored *object) string {
	return cmp.Diff(rendered.Object, withoutAssigned(stored))
}
