package input

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
)

// keyCheck reports and removes the keys that JSON cannot have: repeated and complex ones.
type keyCheck struct {
	object *yaml.RNode
	report *finding.Report
	// combine has a repeated key's value fill in what the first one lacks. The input is refused
	// either way, but the later stages would otherwise miss things that the file does say.
	combine bool
	// path holds keys and list positions.
	path []any
}

func (c *keyCheck) walk(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		c.mapping(node)
	}
	for i, child := range node.Content {
		if len(child.Content) == 0 {
			continue
		}
		if node.Kind == yaml.MappingNode {
			c.path = append(c.path, node.Content[i&^1])
		} else {
			c.path = append(c.path, i)
		}
		c.walk(child)
		c.path = c.path[:len(c.path)-1]
	}
}

func (c *keyCheck) mapping(node *yaml.Node) {
	positions := map[string]int{}
	kept := node.Content[:0]
	var faults []func()
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		at, repeated := positions[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			faults = append(faults, func() { c.fault("syntax", key, "has a key that is a list or a mapping", "quote the text") })
		case repeated && len(c.path) == 0 && (key.Value == "apiVersion" || key.Value == "kind"):
			// What follows is another object.
			c.combine = false
			faults = append(faults, func() { c.fault("duplicate-key", key, repeatedAt(kept[at].Line), `put "---" between documents`) })
		case repeated:
			if c.combine {
				kept[at+1] = combined(kept[at+1], pair[1])
			}
			faults = append(faults, func() { c.fault("duplicate-key", key, repeatedAt(kept[at].Line), "merge the two, or remove one") })
		default:
			positions[key.Value], kept = len(kept), append(kept, pair...)
		}
	}
	// Reporting reads the object, which is whole again only now.
	node.Content = kept
	for _, report := range faults {
		report()
	}
}

// combined returns the first value, with what only the second gives.
func combined(first, second *yaml.Node) *yaml.Node {
	if first.ShortTag() == yaml.NodeTagNull || first.Kind != yaml.ScalarNode && len(first.Content) == 0 {
		return second
	}
	if first.Kind != yaml.MappingNode || second.Kind != yaml.MappingNode {
		return first
	}
	positions := keyPositions(first)
	for pair := range slices.Chunk(second.Content, 2) {
		if at, ok := positions[pair[0].Value]; ok {
			first.Content[at+1] = combined(first.Content[at+1], pair[1])
		} else {
			first.Content = append(first.Content, pair...)
		}
	}
	return first
}

// keyPositions returns where in a mapping's content each key is.
func keyPositions(mapping *yaml.Node) map[string]int {
	positions := make(map[string]int, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		positions[mapping.Content[i].Value] = i
	}
	return positions
}

func repeatedAt(line int) string {
	return fmt.Sprintf("duplicate key, first given on line %d", line)
}

func (c *keyCheck) fault(rule string, key *yaml.Node, message, remedy string) {
	var field strings.Builder
	for _, step := range append(slices.Clone(c.path), key) {
		if name, isKey := step.(*yaml.Node); !isKey {
			fmt.Fprintf(&field, "[%d]", step)
		} else if strings.Contains(name.Value, ".") {
			fmt.Fprintf(&field, "[%s]", name.Value)
		} else if name.Value != "" {
			field.WriteString("." + name.Value)
		}
	}
	place := c.report.Locate(c.object, strings.TrimPrefix(field.String(), "."))
	if place.Line > 0 {
		place.Line = key.Line
	}
	c.report.Append(finding.New(rule, place, message, remedy))
}
