package cluster

import (
	"cmp"
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lvrender/lvrender/schemas"
)

// OperatorPart is one object of the operator.
type OperatorPart struct {
	// Object is Kind/name.
	Object string
	// Command removes it and leaves the CRDs.
	Command string
	// Version is set for a ClusterServiceVersion. During an upgrade there are two.
	Version string
}

var csvs = newKind("operators.coreos.com/v1alpha1", "ClusterServiceVersion")

// operatorSigns recognises the operator's parts, with the kubectl verb that ends each.
var operatorSigns = []struct {
	kind     Kind
	selector string
	verb     string
	is       func(*Object) bool
}{
	{newKind("operators.coreos.com/v1alpha1", "Subscription"), "", "delete", func(o *Object) bool {
		return Text(o, "spec", "name") == schemas.OperatorName
	}},
	{csvs, "", "delete", func(o *Object) bool { return strings.HasPrefix(o.GetName(), schemas.OperatorName+".") }},
	{newKind("apps/v1", "Deployment"), "", "delete", func(o *Object) bool {
		replicas, _, _ := unstructured.NestedInt64(o.Object, "spec", "replicas")
		return replicas > 0 && (o.GetName() == schemas.OperatorName || Text(o, "spec", "template", "metadata", "labels", "name") == schemas.OperatorName)
	}},
	// A pod that is shutting down may still write.
	{Pods, "name=" + schemas.OperatorName, "wait --for=delete", func(o *Object) bool {
		phase := Text(o, "status", "phase")
		return phase != "Succeeded" && phase != "Failed"
	}},
}

func (s *Snapshot) readOperator(r *Reader) {
	for _, sign := range operatorSigns {
		for _, object := range r.List(sign.kind, metav1.ListOptions{LabelSelector: sign.selector}) {
			if !sign.is(object) {
				continue
			}
			// OLM copies a ClusterServiceVersion into the namespaces that it serves, and restores a deleted copy.
			namespace := cmp.Or(object.GetLabels()["olm.copiedFrom"], s.Namespace)
			part := OperatorPart{
				Object:  Title(object),
				Command: fmt.Sprintf("kubectl -n %s %s %s/%s", shellescape.Quote(namespace), sign.verb, sign.kind.resource.GroupResource(), shellescape.Quote(object.GetName())),
			}
			if sign.kind == csvs {
				part.Version = strings.TrimPrefix(object.GetName(), schemas.OperatorName+".")
			}
			s.Operator = append(s.Operator, part)
		}
	}
}
