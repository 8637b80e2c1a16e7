package adopt

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// clientSideManager is the one manager whose fields every tool takes over: Flux
// and a server-side Argo CD by this name, and a client-side one by its annotation.
const clientSideManager = "kubectl-client-side-apply"

// maxLastApplied leaves room for other annotations within the API server's 256 KiB.
const maxLastApplied = 200 << 10

// operatorKeys start the labels and annotations that the operator, OLM and the operator's CRDs bring.
var operatorKeys = []string{
	schemas.StorageGroup + "/", "controller-gen.kubebuilder.io/", "olm.", "operatorframework.io/", "operators.coreos.com/",
}

func hasPrefix(key string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// operators returns a test for the managers that wrote an object on the operator's behalf.
func operators(o *cluster.Object) func(metav1.ManagedFieldsEntry) bool {
	managers := []string{schemas.OperatorName}
	if o.GetKind() == cluster.CRDs.Name && o.GetLabels()[schemas.ManagedByLabel] != schemas.ManagedBy {
		managers = []string{"catalog", "olm"}
	}
	return func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Subresource == "" && slices.Contains(managers, entry.Manager)
	}
}

// handOver makes an object look as if kubectl apply had made it. The next apply then
// removes what Git does not have, such as an affinity, which would otherwise stay for ever.
func handOver(o *cluster.Object) error {
	fromOperator := operators(o)
	var entries []metav1.ManagedFieldsEntry
	fields := &fieldpath.Set{}
	for _, entry := range o.GetManagedFields() {
		ours := fromOperator(entry) || entry.Manager == clientSideManager && entry.Operation == metav1.ManagedFieldsOperationUpdate
		if !ours || entry.Subresource != "" || entry.FieldsV1 == nil {
			entries = append(entries, entry)
			continue
		}
		more := &fieldpath.Set{}
		if err := more.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
			return fmt.Errorf("reading the fields of manager %s: %w", entry.Manager, err)
		}
		fields = fields.Union(more)
	}
	applied, err := lastApplied(o, fields)
	if err != nil {
		return err
	}
	fields.Insert(fieldpath.MakePathOrDie("metadata", "annotations", corev1.LastAppliedConfigAnnotation))
	raw, err := fields.ToJSON()
	if err != nil {
		return err
	}
	o.SetManagedFields(append(entries, metav1.ManagedFieldsEntry{
		Manager: clientSideManager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: o.GetAPIVersion(),
		Time: new(metav1.Now()), FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(raw)),
	}))
	return unstructured.SetNestedField(o.Object, applied, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
}

// lastApplied returns the object without what the cluster assigns, and without the labels and annotations of others.
func lastApplied(o *cluster.Object, owned *fieldpath.Set) (string, error) {
	var before metav1.PartialObjectMetadata
	// One that is absent or malformed names no key.
	_ = json.Unmarshal([]byte(o.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &before)
	keep := func(field string, entries, appliedBefore map[string]string) map[string]string {
		maps.DeleteFunc(entries, func(key, _ string) bool {
			_, applied := appliedBefore[key]
			ours := applied || hasPrefix(key, operatorKeys) || owned.Has(fieldpath.MakePathOrDie("metadata", field, key))
			return !ours || key == corev1.LastAppliedConfigAnnotation || key == "deprecated.daemonset.template.generation"
		})
		return entries
	}
	head := &cluster.Object{}
	head.SetGroupVersionKind(o.GroupVersionKind())
	head.SetName(o.GetName())
	head.SetNamespace(o.GetNamespace())
	head.SetLabels(keep("labels", o.GetLabels(), before.Labels))
	head.SetAnnotations(keep("annotations", o.GetAnnotations(), before.Annotations))

	whole := o.DeepCopy()
	delete(whole.Object, "status")
	whole.Object["metadata"] = head.Object["metadata"]
	if o.GetKind() == cluster.Services.Name {
		for _, assigned := range []string{"clusterIP", "clusterIPs", "ipFamilies"} {
			unstructured.RemoveNestedField(whole.Object, "spec", assigned)
		}
	}
	text, err := whole.MarshalJSON()
	if len(text) > maxLastApplied {
		text, err = head.MarshalJSON()
	}
	return string(text), err
}
