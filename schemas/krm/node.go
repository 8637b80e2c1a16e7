// Package krm holds the operations on YAML nodes that every stage shares.
//
// They work on yaml.Node directly: kyaml's own conversions print and parse the
// object again, which would dominate the time of a render. Nodes are expected
// to be free of aliases, as package input leaves them.
package krm

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Get returns the node under the keys, or nil when a key is absent or null.
func Get(node *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		i := index(node, key)
		if i < 0 {
			return nil
		}
		node = node.Content[i+1]
	}
	if node == nil || node.ShortTag() == yaml.NodeTagNull {
		return nil
	}
	return node
}

// Text returns the text of the scalar under the keys, or "".
func Text(node *yaml.Node, keys ...string) string {
	if node = Get(node, keys...); node != nil && node.Kind == yaml.ScalarNode {
		return node.Value
	}
	return ""
}

// Items returns the list under the keys, or nil if there is none.
func Items(node *yaml.Node, keys ...string) []*yaml.Node {
	if list := Get(node, keys...); list != nil && list.Kind == yaml.SequenceNode {
		return list.Content
	}
	return nil
}

// Set stores value under the keys. It makes the mappings on the way, in place
// of anything else that stands there.
func Set(node, value *yaml.Node, keys ...string) {
	key := keys[0]
	if len(keys) > 1 {
		child := Get(node, key)
		if child == nil || child.Kind != yaml.MappingNode {
			child = &yaml.Node{Kind: yaml.MappingNode, Tag: yaml.NodeTagMap}
		}
		Set(child, value, keys[1:]...)
		value = child
	}
	if i := index(node, key); i >= 0 {
		node.Content[i+1] = value
		return
	}
	node.Content = append(node.Content, String(key), value)
}

// Delete removes the last of the keys, if it is there.
func Delete(node *yaml.Node, keys ...string) {
	last := len(keys) - 1
	parent := Get(node, keys[:last]...)
	if i := index(parent, keys[last]); i >= 0 {
		parent.Content = slices.Delete(parent.Content, i, i+2)
	}
}

// LastLine returns the line on which a parsed node ends.
func LastLine(node *yaml.Node) int {
	for len(node.Content) > 0 {
		node = node.Content[len(node.Content)-1]
	}
	return node.Line + strings.Count(node.Value, "\n")
}

// String returns a node that is a string whatever its text looks like.
func String(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: text}
}

func index(node *yaml.Node, key string) int {
	if node == nil || node.Kind != yaml.MappingNode {
		return -1
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == key {
			return i
		}
	}
	return -1
}
