// Package verify is the stage with the checks that need the finished output:
// collisions with generated objects, and sizes. It changes nothing.
package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Filter reports to the State's report.
type Filter struct {
	State *state.State
}

// Filter returns the items as they are.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	// An object without a namespace may be applied to ours, and a cluster-wide one ignores its own.
	key := func(item *yaml.RNode) krm.ID {
		id := krm.Identify(item)
		id.Namespace = cmp.Or(id.Namespace, f.State.Namespace)
		if strings.HasPrefix(id.Kind, "Cluster") || id.Kind == "CustomResourceDefinition" {
			id.Namespace = ""
		}
		return id
	}
	generated := map[krm.ID]*yaml.RNode{}
	var gate *yaml.RNode
	for _, item := range items {
		if krm.Generated(item) {
			generated[key(item)] = item
			if key(item).IsGate() {
				gate = item
			}
		}
	}
	for _, item := range items {
		if ours := generated[key(item)]; ours != nil && ours != item {
			f.collision(item)
		}
		f.size(item)
	}
	for _, earlier := range f.State.Earlier {
		replacement := generated[key(earlier)]
		// The gate replaces an earlier one of any name.
		if key(earlier).IsGate() {
			replacement = gate
		}
		if replacement != nil {
			f.droppedMetadata(earlier, replacement)
		}
	}
	f.lostSettings(items)
	return items, nil
}

func (f Filter) collision(item *yaml.RNode) {
	remedy := "remove it, and make the change in the RenderConfig"
	if krm.Identify(item).Kind == "CustomResourceDefinition" {
		remedy = "remove it, or set crds: false in the RenderConfig"
	}
	f.State.Report.Add("second-writer", item, "", "lvrender generates this object too, and two owners would rewrite it for ever", remedy)
}

// etcdLimit is the largest request that etcd takes by default.
const etcdLimit = 3 << 19

func (f Filter) size(item *yaml.RNode) {
	report, node := f.State.Report, item.YNode()
	// JSON takes at most six bytes for one, which spares nearly every object the encoding.
	if 6*weight(node) < apivalidation.TotalAnnotationSizeLimitB {
		return
	}
	encoded, err := krm.JSON(node)
	if err != nil {
		return // The validate stage has reported it.
	}
	// The user's own annotations fit, but a Namespace or class has gained lvrender's since.
	annotationsErr := apivalidation.ValidateAnnotationsSize(item.GetAnnotations())
	// A canonical resource is a new node, and only its source has a place.
	id := krm.Identify(item)
	if i := slices.IndexFunc(f.State.Resources, func(r *state.Resource) bool { return r.Kind == id.Kind && r.Meta.Name == id.Name }); i >= 0 {
		item = f.State.Resources[i].Source
	}
	data := 0
	if entries := krm.Get(node, "data"); entries != nil && id.Kind == "ConfigMap" {
		for i := 1; i < len(entries.Content); i += 2 {
			data += len(entries.Content[i].Value)
		}
	}
	switch {
	case data > corev1.MaxSecretSize:
		report.Add("api-size-limit", item, "data", fmt.Sprintf("holds %d bytes, and the API server takes 1 MiB", data), "use fewer classes, or shorter names")
	case annotationsErr != nil:
		report.Add("api-size-limit", item, "metadata.annotations", "would be over the API server's 256 KiB", "shorten them")
	case len(encoded) > etcdLimit:
		report.Add("api-size-limit", item, "", fmt.Sprintf("is %d bytes, and etcd takes 1.5 MiB", len(encoded)), "select nodes by a shared label, or split the object")
	case len(encoded) > apivalidation.TotalAnnotationSizeLimitB && !strings.Contains(krm.Annotation(item, "argocd.argoproj.io/sync-options"), "ServerSideApply=true"):
		report.Add("object-too-large", item, "", fmt.Sprintf("is %d bytes, and client-side apply takes 256 KiB", len(encoded)),
			"apply it server-side; in Argo CD, set the sync option ServerSideApply=true")
	}
}

func weight(node *yaml.Node) int {
	total := len(node.Value) + 1
	for _, child := range node.Content {
		total += weight(child)
	}
	return total
}
