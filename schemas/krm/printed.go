package krm

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// WithPlainAnnotations does what kustomize does at the end of a build: it drops
// its own annotations and an empty mapping of them, and makes each value a string.
// The object stays as it is, and shares all else with the result.
func WithPlainAnnotations(object *yaml.Node) *yaml.Node {
	metadata := Get(object, "metadata")
	if metadata == nil || metadata.Kind != yaml.MappingNode {
		return object
	}
	plain := &yaml.Node{Kind: yaml.MappingNode}
	if annotations := Get(metadata, "annotations"); annotations != nil {
		if annotations.Kind != yaml.MappingNode {
			return object
		}
		for pair := range slices.Chunk(annotations.Content, 2) {
			if value := pair[1]; !slices.Contains(resource.BuildAnnotations, pair[0].Value) {
				if value.Kind == yaml.ScalarNode {
					value = String(value.Value)
				}
				plain.Content = append(plain.Content, pair[0], value)
			}
		}
	}
	top := &yaml.Node{Kind: yaml.MappingNode, Content: slices.Clone(object.Content)}
	Set(top, &yaml.Node{Kind: yaml.MappingNode, Content: slices.Clone(metadata.Content)}, "metadata")
	if Set(top, plain, "metadata", "annotations"); len(plain.Content) == 0 {
		Delete(top, "metadata", "annotations")
	}
	return top
}
