package validate

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// spot is a node within an object, with the way that leads to it.
type spot struct {
	*yaml.Node
	parent *spot
	// position is the node's index in its parent's Content.
	position int
}

// walk visits root and all below it, except what lies below a spot for which visit returns false.
func walk(root *yaml.Node, visit func(*spot) bool) { (&spot{Node: root}).walk(visit) }

func (s *spot) walk(visit func(*spot) bool) {
	if !visit(s) {
		return
	}
	for i, child := range s.Content {
		if s.Kind != yaml.MappingNode || i%2 == 1 {
			(&spot{child, s, i}).walk(visit)
		}
	}
}

// key returns the key under which the node stands. An item of a list has the list's key.
func (s *spot) key() string {
	switch {
	case s.parent == nil:
		return ""
	case s.parent.Kind == yaml.MappingNode:
		return s.parent.Content[s.position-1].Value
	}
	return s.parent.key()
}

// path returns the spot as the field of a finding.
func (s *spot) path() string {
	switch {
	case s.parent == nil:
		return ""
	case s.parent.Kind == yaml.MappingNode:
		return strings.TrimPrefix(s.parent.path()+"."+s.key(), ".")
	}
	return index(s.parent.path(), s.position)
}
