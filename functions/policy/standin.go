package policy

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// kustomize cannot see into a Policy. The guard would not find its ConfigMap, and
// an overlay's patch would miss its volume without a word. The function therefore
// hands on stand-ins for them: copies marked local-config, which a build drops at its end.

// standInMark sets a stand-in's name apart, since a hub may build many clusters' Policies
// at once. It is in the name because a patch may replace all annotations.
const standInMark = "@policy:"

func hasStandIn(object *yaml.RNode) bool {
	id := krm.Identify(object)
	return id.Group == schemas.StorageGroup || id.Kind == "StorageClass" || id.Kind == "ConfigMap" && krm.Generated(object)
}

// WithStandIns returns what the function hands to kustomize for a render, with
// its local-config objects. A render without a Policy needs no stand-ins.
func WithStandIns(objects []*yaml.RNode) ([]*yaml.RNode, error) {
	plain, err := Unwrap(objects)
	if err != nil || plain.Policy == nil {
		return objects, err
	}
	owner := krm.Identify(plain.Policy)
	result := slices.DeleteFunc(slices.Clone(objects), isRetired)
	for _, object := range plain.Objects {
		id := krm.Identify(object)
		if !isRetired(object) && (!plain.Held[id] || !hasStandIn(object)) {
			continue
		}
		// As after a namePrefix, patches and the guard select it by its earlier name.
		standIn := resource.Resource{RNode: *object.Copy()}
		standIn.StorePreviousId()
		krm.Set(standIn.YNode(), krm.String(id.Name+standInMark+owner.Namespace+"."+owner.Name), "metadata", "name")
		krm.Set(standIn.YNode(), krm.String("true"), "metadata", "annotations", schemas.LocalConfigAnnotation)
		result = append(result, &standIn.RNode)
	}
	return result, nil
}

// restore turns a stand-in into the object that it stands for, and reports whether it was one.
func restore(object *yaml.RNode) bool {
	name, _, marked := strings.Cut(krm.Identify(object).Name, standInMark)
	if !marked || !hasStandIn(object) {
		return false
	}
	krm.Set(object.YNode(), krm.String(name), "metadata", "name")
	krm.Delete(object.YNode(), "metadata", "annotations", schemas.LocalConfigAnnotation)
	return true
}
