package cluster

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

type object = unstructured.Unstructured

const manager = "DaemonSet/diskmaker-manager"

// background serves cleanups, which run after a test's own context has ended.
var background = context.Background()

func nameOf(o *object) string { return o.GetKind() + "/" + o.GetName() }

func byName(objects []*object) map[string]*object {
	named := map[string]*object{}
	for _, o := range objects {
		named[nameOf(o)] = o
	}
	return named
}

// protected says whether deleting o would take other objects with it.
func protected(o *object) bool {
	return o.GetKind() == "Namespace" || o.GetKind() == "CustomResourceDefinition"
}

func set(t *testing.T, o *object, value any, path ...string) {
	t.Helper()
	if err := unstructured.SetNestedField(o.Object, value, path...); err != nil {
		t.Fatal(err)
	}
}

func typed[T any](t *testing.T, o *object) *T {
	t.Helper()
	var value T
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &value); err != nil {
		t.Fatal(err)
	}
	return &value
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// patch writes a merge patch as another controller would.
func (s *site) patch(t *testing.T, writer string, o *object, patch string) {
	t.Helper()
	options := metav1.PatchOptions{FieldManager: writer, FieldValidation: metav1.FieldValidationStrict}
	if _, err := s.Resource(t, o).Patch(t.Context(), o.GetName(), types.MergePatchType, []byte(patch), options); err != nil {
		t.Fatalf("patching %s: %v", nameOf(o), err)
	}
}

// uncounted are the resources that record a cluster's history or its own life.
var uncounted = []string{"componentstatuses", "controllerrevisions", "events", "ipaddresses", "pods"}

// census returns every object in the cluster, whoever made it, without the
// fields that the cluster assigns.
func (s *site) census(t *testing.T) map[string]string {
	t.Helper()
	groups, err := s.Client.Discovery().ServerPreferredResources()
	if err != nil {
		t.Fatal(err)
	}
	census := map[string]string{}
	for _, group := range groups {
		version, err := schema.ParseGroupVersion(group.GroupVersion)
		if err != nil {
			t.Fatal(err)
		}
		for _, resource := range group.APIResources {
			if !slices.Contains(resource.Verbs, "list") || slices.Contains(uncounted, resource.Name) {
				continue
			}
			list, err := s.Dynamic.Resource(version.WithResource(resource.Name)).List(t.Context(), metav1.ListOptions{})
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range list.Items {
				// The API server renews a lease of its own there.
				if o.GetNamespace() != metav1.NamespaceSystem {
					census[nameOf(&o)+" "+o.GetNamespace()] = toJSON(t, withoutAssigned(&o))
				}
			}
		}
	}
	return census
}
