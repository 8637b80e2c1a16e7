package defaults

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// A rule changes one mapping, from which unset fields have been removed.
type rule func(node *yaml.Node)

// A condition tests that mapping.
type condition func(node *yaml.Node) bool

// fill gives the field at a dotted path a value, unless it has one.
func fill(path string, value any) rule {
	keys := strings.Split(path, ".")
	return func(node *yaml.Node) {
		for _, key := range keys {
			if node.Kind != yaml.MappingNode {
				return // A value of the wrong type is not ours to replace.
			}
			child := krm.Get(node, key)
			if child == nil {
				child = krm.Node(map[string]any{})
				if key == keys[len(keys)-1] {
					child = krm.Node(value)
				}
				krm.Set(node, child, key)
			}
			node = child
		}
	}
}

// mirror fills a field with a copy of the one at another path.
func mirror(path, from string) rule {
	keys, source := strings.Split(path, "."), strings.Split(from, ".")
	return func(node *yaml.Node) {
		if value := krm.Get(node, source...); value != nil && krm.Get(node, keys...) == nil {
			krm.Set(node, yaml.CopyYNode(value), keys...)
		}
	}
}

func drop(path string) rule {
	keys := strings.Split(path, ".")
	return func(node *yaml.Node) { krm.Delete(node, keys...) }
}

func when(holds condition, then ...rule) rule {
	return func(node *yaml.Node) {
		if holds(node) {
			for _, apply := range then {
				apply(node)
			}
		}
	}
}

func has(path string) condition {
	keys := strings.Split(path, ".")
	return func(node *yaml.Node) bool { return krm.Get(node, keys...) != nil }
}

func lacks(path string) condition {
	present := has(path)
	return func(node *yaml.Node) bool { return !present(node) }
}

func is(path string, values ...string) condition {
	keys := strings.Split(path, ".")
	return func(node *yaml.Node) bool { return slices.Contains(values, krm.Text(node, keys...)) }
}
