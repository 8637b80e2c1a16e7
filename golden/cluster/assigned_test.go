package cluster

import (
	"os"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// assigned lists the fields that a cluster adds to a rendered object, because
// their values cannot be known offline. docs/testing.md has the same list.
var assigned = []struct {
	kind string // "" is every kind
	path []string
}{
	{"", []string{"metadata", "uid"}},
	{"", []string{"metadata", "resourceVersion"}},
	{"", []string{"metadata", "generation"}},
	{"", []string{"metadata", "creationTimestamp"}},
	{"", []string{"metadata", "managedFields"}},
	{"", []string{"status"}},
	{"DaemonSet", []string{"metadata", "annotations", "deprecated.daemonset.template.generation"}},
	// Kubernetes 1.31 prints it as null.
	{"DaemonSet", []string{"spec", "template", "metadata", "creationTimestamp"}},
	{"Job", []string{"spec", "selector"}},
	{"Job", []string{"spec", "template", "metadata", "creationTimestamp"}},
	{"Job", []string{"spec", "template", "metadata", "labels", "controller-uid"}},
	{"Job", []string{"spec", "template", "metadata", "labels", "job-name"}},
	{"Job", []string{"spec", "template", "metadata", "labels", "batch.kubernetes.io/controller-uid"}},
	{"Job", []string{"spec", "template", "metadata", "labels", "batch.kubernetes.io/job-name"}},
	{"Namespace", []string{"spec", "finalizers"}},
	{"Service", []string{"spec", "clusterIP"}},
	{"Service", []string{"spec", "clusterIPs"}},
	{"Service", []string{"spec", "ipFamilies"}},
}

// withoutAssigned returns the content of a stored object without those fields,
// and without a map that held nothing else.
func withoutAssigned(stored *object) map[string]any {
	content := stored.DeepCopy().Object
	for _, field := range assigned {
		if field.kind != "" && field.kind != stored.GetKind() {
			continue
		}
		unstructured.RemoveNestedField(content, field.path...)
		parent := field.path[:len(field.path)-1]
		if rest, ok, _ := unstructured.NestedMap(content, parent...); ok && len(rest) == 0 {
			unstructured.RemoveNestedField(content, parent...)
		}
	}
	return content
}

func TestTheAssignedFieldsAreDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/testing.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, field := range assigned {
		if name := field.path[len(field.path)-1]; !strings.Contains(string(page), name+"`") {
			t.Errorf("docs/testing.md does not list %s", name)
		}
	}
}
