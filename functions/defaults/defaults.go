// Package defaults writes objects as the API server would store them: static
// defaults filled, quantities respelled, and nulls, status and needless zeros dropped.
//
// It fills nothing that a cluster assigns, and reorders nothing. A field that
// k8s.io/api does not know, or a value of the wrong type, stays as it is.
package defaults

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Filter completes workloads, Services, ConfigMaps, ServiceAccounts,
// StorageClasses, RBAC, Namespaces and CRDs in place. Other kinds pass untouched.
type Filter struct{}

// Filter implements kio.Filter.
func (Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		Fill(item)
	}
	return items, nil
}

// Fill is Filter for one object.
func Fill(object *yaml.RNode) {
	node := object.YNode()
	switch name := apitype.Name(object); {
	case apitype.Of(object) != nil:
		complete(node, apitype.Of(object))
	// A render generates these two, but normalize does not cover them.
	case name == "v1 Namespace":
		namespace(node)
	case name == "apiextensions.k8s.io/v1 CustomResourceDefinition":
		definition(node)
	default:
		return
	}
	krm.Delete(node, "status")
}

func namespace(node *yaml.Node) {
	complete(krm.Get(node, "metadata"), objectMeta)
	if name := krm.Text(node, "metadata", "name"); name != "" {
		krm.Set(node, krm.String(name), "metadata", "labels", corev1.LabelMetadataName)
	}
	// The cluster fills spec.finalizers, and there is nothing else in the spec.
	if spec := krm.Get(node, "spec"); spec == nil || len(spec.Content) == 0 {
		krm.Delete(node, "spec")
	}
}

// definition stays out of the schema, where a null or a zero can be a default.
func definition(node *yaml.Node) {
	complete(krm.Get(node, "metadata"), objectMeta)
	spec := krm.Get(node, "spec")
	kind := krm.Text(spec, "names", "kind")
	if kind == "" {
		return
	}
	fill("names.singular", strings.ToLower(kind))(spec)
	fill("names.listKind", kind+"List")(spec)
	fill("conversion.strategy", "None")(spec)
	when(has("conversion.webhook.clientConfig.service"), fill("conversion.webhook.clientConfig.service.port", 443))(spec)
	when(is("preserveUnknownFields", "false"), drop("preserveUnknownFields"))(spec)
}
