package generate

import (
	"maps"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Complete fills in what the user's own Namespace and StorageClasses leave out.
// They stay the user's, so they get neither lvrender's label nor a hash.
type Complete struct {
	State *state.State
}

// Filter returns the items with the completed objects added.
func (f Complete) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	g := generator{f.State, f.State.Config.Object.Spec}
	var objects []any
	if g.OwnNamespace != nil {
		namespace := g.namespace(&g.OwnNamespace.Object)
		if wave := g.wave(); wave < 0 {
			// In a later wave than its contents, it would make the first sync fail.
			fill(&namespace.Annotations, syncWaveAnnotation, strconv.Itoa(wave))
		}
		objects = append(objects, namespace)
	}
	for _, name := range slices.Sorted(maps.Keys(g.OwnClasses)) {
		objects = append(objects, storageClass(name, &g.OwnClasses[name].Object))
	}
	for _, object := range objects {
		item := krm.Encode(object)
		// A Namespace's spec is the cluster's, and a hash is left over from a generated object.
		krm.Delete(item.YNode(), "spec")
		krm.Delete(item.YNode(), "metadata", "namespace")
		krm.Delete(item.YNode(), "metadata", "annotations", schemas.SpecHashAnnotation)
		krm.StripServer(item)
		items = append(items, item)
	}
	return items, nil
}

// fill sets a key that the user has not set.
func fill(entries *map[string]string, key, value string) {
	if *entries == nil {
		*entries = map[string]string{}
	}
	if _, ok := (*entries)[key]; !ok {
		(*entries)[key] = value
	}
}
