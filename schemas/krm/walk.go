package krm

import (
	"fmt"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Spot is a node within an object, with the way that leads to it.
type Spot struct {
	*yaml.Node
	Parent *Spot
	// position is the node's index in its parent's Content.
	position int
}

// Walk visits root and all below it, except what lies below a spot for which visit returns false.
func Walk(root *yaml.Node, visit func(*Spot) bool) { (&Spot{Node: root}).walk(visit) }

func (s *Spot) walk(visit func(*Spot) bool) {
	if !visit(s) {
		return
	}
	for i, child := range s.Content {
		if s.Kind != yaml.MappingNode || i%2 == 1 {
			(&Spot{child, s, i}).walk(visit)
		}
	}
}

// Key returns the key under which the node stands. An item of a list has the list's key.
func (s *Spot) Key() string {
	switch {
	case s.Parent == nil:
		return ""
	case s.Parent.Kind == yaml.MappingNode:
		return s.Parent.Content[s.position-1].Value
	}
	return s.Parent.Key()
}

// Path returns the spot as the field of a finding.
func (s *Spot) Path() string {
	switch {
	case s.Parent == nil:
		return ""
	case s.Parent.Kind == yaml.MappingNode:
		return Join(s.Parent.Path(), s.Key())
	}
	return fmt.Sprintf("%s[%d]", s.Parent.Path(), s.position)
}

// Join adds a key to the field of a finding. One that would read as several keys goes in brackets.
func Join(path, key string) string {
	if strings.ContainsAny(key, ".[") {
		return path + "[" + key + "]"
	}
	return strings.Trim(path+"."+key, ".")
}
