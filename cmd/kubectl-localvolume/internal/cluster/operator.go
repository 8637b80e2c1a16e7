package cluster

import (
	"context"
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// OperatorName is the operator's package, Deployment and field manager.
const OperatorName = "local-storage-operator"

// Operator is what runs the Local Storage Operator in the namespace, or would start it again.
type Operator struct {
	// Parts is in the order in which to remove them.
	Parts []OperatorPart
	// Versions is those of its ClusterServiceVersions. During an upgrade there are two.
	Versions []string
}

// OperatorPart is one object of the operator.
type OperatorPart struct {
	// Object is Kind/name.
	Object string
	// Command removes it and leaves the CRDs.
	Command string
}

// operatorSigns recognises the operator's parts, with the kubectl verb that ends each.
var operatorSigns = []struct {
	kind     Kind
	selector string
	verb     string
	is       func(*Object) bool
}{
	{subscriptions, "", "delete", func(o *Object) bool { return Text(o, "spec", "name") == OperatorName }},
	{csvs, "", "delete", func(o *Object) bool { return strings.HasPrefix(o.GetName(), OperatorName+".") }},
	{deployments, "", "delete", func(o *Object) bool {
		replicas, _, _ := unstructured.NestedInt64(o.Object, "spec", "replicas")
		return replicas > 0 && (o.GetName() == OperatorName || Text(o, "spec", "template", "metadata", "labels", "name") == OperatorName)
	}},
	// A pod that is shutting down may still write.
	{Pods, "name=" + OperatorName, "wait --for=delete", func(o *Object) bool {
		phase := Text(o, "status", "phase")
		return phase != "Succeeded" && phase != "Failed"
	}},
}

func (s *Snapshot) readOperator(ctx context.Context, c *Client) error {
	for _, sign := range operatorSigns {
		objects, err := c.List(ctx, sign.kind, metav1.ListOptions{LabelSelector: sign.selector})
		if err != nil {
			return err
		}
		for _, object := range objects {
			if !sign.is(object) {
				continue
			}
			// OLM copies a ClusterServiceVersion into the namespaces that it serves, and restores a deleted copy.
			namespace := c.Namespace
			if origin := object.GetLabels()["olm.copiedFrom"]; origin != "" {
				namespace = origin
			}
			s.Operator.Parts = append(s.Operator.Parts, OperatorPart{
				Object:  sign.kind.Name + "/" + object.GetName(),
				Command: fmt.Sprintf("kubectl -n %s %s %s/%s", shellescape.Quote(namespace), sign.verb, sign.kind.resource.GroupResource(), shellescape.Quote(object.GetName())),
			})
			if sign.kind == csvs {
				s.Operator.Versions = append(s.Operator.Versions, strings.TrimPrefix(object.GetName(), OperatorName+"."))
			}
		}
	}
	return nil
}

// Text returns the string under the keys, or "".
func Text(object *Object, keys ...string) string {
	text, _, _ := unstructured.NestedString(object.Object, keys...)
	return text
}
