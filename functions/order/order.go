// Package order is the last stage: it sorts objects as "kustomize build" does,
// so that both print the same bytes.
package order

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// kinds is kustomize's "legacy" order. The kinds that it does not list go at "".
var kinds = []string{
	"Namespace", "ResourceQuota", "StorageClass", "CustomResourceDefinition", "ServiceAccount", "PodSecurityPolicy",
	"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "ConfigMap", "Secret", "Endpoints", "Service", "LimitRange",
	"PriorityClass", "PersistentVolume", "PersistentVolumeClaim", "Deployment", "StatefulSet", "CronJob", "PodDisruptionBudget",
	"",
	"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration",
}

// Filter sorts by kind, then group and version, then namespace and name.
type Filter struct{}

// Filter sorts the items in place.
func (Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	type keyed struct {
		rank       int
		kind, name string
		item       *yaml.RNode
	}
	keys := make([]keyed, len(items))
	for i, item := range items {
		id := krm.Identify(item)
		rank := slices.Index(kinds, id.Kind)
		if rank < 0 {
			rank = slices.Index(kinds, "")
		}
		// The separators and the stand-ins for empty parts take part in the comparison.
		group := cmp.Or(id.Group, "~G")
		if id.Kind == "Namespace" && id.Group == "" {
			group = ""
		}
		version := strings.TrimPrefix(krm.Text(item.YNode(), "apiVersion"), id.Group+"/")
		keys[i] = keyed{rank, group + "_" + version + "_" + id.Kind, cmp.Or(id.Namespace, "~X") + "|" + id.Name, item}
	}
	slices.SortStableFunc(keys, func(a, b keyed) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name))
	})
	for i, key := range keys {
		items[i] = key.item
	}
	return items, nil
}
