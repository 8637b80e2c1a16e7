package decode

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// versions has every kind of the two groups. The last three are not rendered.
var versions = map[string]string{
	schemas.VolumeKind:           schemas.StorageV1,
	schemas.SetKind:              schemas.StorageV1Alpha1,
	schemas.DiscoveryKind:        schemas.StorageV1Alpha1,
	schemas.ConfigKind:           schemas.ConfigV1,
	"LocalVolumeDeviceLink":      schemas.StorageV1,
	"LocalVolumeDiscoveryResult": schemas.StorageV1Alpha1,
	"NormalizeConfig":            schemas.ConfigV1,
}

var (
	kinds    = slices.Sorted(maps.Keys(versions))
	rendered = []string{schemas.VolumeKind, schemas.SetKind, schemas.DiscoveryKind, schemas.ConfigKind}
	// Other projects have a LocalVolume too, so a kind alone does not make an object ours.
	nearGroup = lazy.Regexp(`(?i)^$|openshift|lvrender|^local[.-]?storage|^storage\.k8s\.io$`)
)

// Objects returns the items that are whole Kubernetes objects, and reports the rest.
func Objects(items []*yaml.RNode, report *finding.Report) []*yaml.RNode {
	return slices.DeleteFunc(slices.Clone(items), func(item *yaml.RNode) bool {
		rule, field, message, remedy := objectFault(item)
		if rule != "" {
			report.Add(rule, item, field, message, remedy)
		}
		return rule != ""
	})
}

func objectFault(item *yaml.RNode) (rule, field, message, remedy string) {
	const asPatch = "list it under patches in a kustomization"
	node, id := item.YNode(), krm.Identify(item)
	apiVersion := krm.Text(node, "apiVersion")
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		for i := 0; node.Kind == yaml.MappingNode && krm.Get(node, key) == nil && i < len(node.Content); i += 2 {
			if written := node.Content[i].Value; written != key && finding.Closest(written, []string{key}) != "" {
				return "unknown-field", written, "unknown field", "did you mean " + key + "?"
			}
		}
	}
	switch {
	case node.Kind == yaml.SequenceNode && len(node.Content) > 0 && krm.Get(node.Content[0], "op") != nil:
		return "patch-as-resource", "", "is a list of JSON patch operations, not an object", asPatch
	case node.Kind != yaml.MappingNode:
		return "not-an-object", "", "is not a Kubernetes object", "move it out of the input"
	case krm.Get(node, "$patch") != nil:
		return "patch-as-resource", "$patch", "is a directive of a merge patch", asPatch
	case apiVersion == "builtin" && !krm.LocalConfig(item), id.Group == "kustomize.config.k8s.io":
		return "not-an-object", "", "is kustomize's own configuration", "render the directory of its kustomization.yaml"
	case apiVersion == "" && id.Kind == "" && krm.Get(node, "spec") == nil && id.Name == "":
		return "not-an-object", "", "has no apiVersion or kind, so it is not a Kubernetes object", "move it out of the input"
	case apiVersion == "" && versions[id.Kind] != "":
		return "patch-as-resource", "", "has no apiVersion, so it looks like a patch", asPatch + ", or add apiVersion: " + versions[id.Kind]
	case apiVersion == "" || id.Kind == "":
		return "patch-as-resource", "", "lacks apiVersion or kind, so it looks like a patch", asPatch + ", or add both"
	case id.Name == "" && id.Group != schemas.ConfigGroup:
		return "not-an-object", "metadata.name", "is missing", "name the object"
	}
	return "", "", "", ""
}

// recognise returns the kind of an object that lvrender renders, else "". It
// reports and mends a near miss, so that the rest of the object is checked too.
func recognise(item *yaml.RNode, report *finding.Report) string {
	node, id := item.YNode(), krm.Identify(item)
	exactGroup := id.Group == schemas.StorageGroup || id.Group == schemas.ConfigGroup
	apiVersion, kind := krm.Text(node, "apiVersion"), id.Kind
	if versions[kind] == "" {
		kind = finding.Closest(id.Kind, kinds)
	}
	ownFields := krm.Get(node, "spec", "storageClassDevices") != nil || krm.Get(node, "spec", "deviceInclusionSpec") != nil
	near := nearGroup().MatchString(id.Group) || finding.Closest(id.Group, []string{schemas.StorageGroup, schemas.ConfigGroup}) != ""
	switch {
	case exactGroup && kind == "":
		report.Add("wrong-api-version", item, "kind", fmt.Sprintf("%s has no kind %q", id.Group, id.Kind), "use one of "+strings.Join(rendered, ", "))
		return ""
	case kind == "" || !near && !ownFields:
		return ""
	}
	if kind != id.Kind {
		report.Add("wrong-api-version", item, "kind", fmt.Sprintf("unknown kind %q", id.Kind), "did you mean "+kind+"?")
		krm.Get(node, "kind").Value = kind
	}
	if apiVersion != versions[kind] {
		report.Add("wrong-api-version", item, "apiVersion", fmt.Sprintf("%q does not serve %s", apiVersion, kind), "write "+versions[kind])
	}
	if kind == "NormalizeConfig" && !krm.LocalConfig(item) {
		report.Add("not-an-object", item, "", "configures lvrender normalize, not a render", "move it out of the input")
	}
	if !slices.Contains(rendered, kind) {
		return ""
	}
	return kind
}
