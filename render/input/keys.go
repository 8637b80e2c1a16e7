package input

import (
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// keyCheck reports and removes the keys that JSON cannot have: repeated and complex ones.
type keyCheck struct {
	object *yaml.RNode
	report *finding.Report
	// combine has a repeated key's value fill in what the first one lacks. The input is refused
	// either way, but the later stages would otherwise miss things that the file does say.
	combine bool
}

func (c *keyCheck) walk(root *yaml.Node) {
	krm.Walk(root, func(node *krm.Spot) bool {
		if node.Kind == yaml.MappingNode {
			c.mapping(node)
		}
		return true
	})
}

func (c *keyCheck) mapping(node *krm.Spot) {
	positions := map[string]int{}
	kept := node.Content[:0]
	var faults []func()
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		at, repeated := positions[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			faults = append(faults, func() { c.fault("syntax", node, key, "has a key that is a list or a mapping", "quote the text") })
		case repeated && node.Parent == nil && (key.Value == "apiVersion" || key.Value == "kind"):
			// What follows is another object.
			c.combine = false
			faults = append(faults, func() { c.fault("duplicate-key", node, key, repeatedAt(kept[at].Line), `put "---" between documents`) })
		case repeated:
			if c.combine {
				kept[at+1] = combined(kept[at+1], pair[1])
			}
			faults = append(faults, func() { c.fault("duplicate-key", node, key, repeatedAt(kept[at].Line), "merge the two, or remove one") })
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

func (c *keyCheck) fault(rule string, mapping *krm.Spot, key *yaml.Node, message, remedy string) {
	place := c.report.Locate(c.object, krm.Join(mapping.Path(), key.Value))
	if place.Line > 0 {
		place.Line = key.Line
	}
	c.report.Append(finding.New(rule, place, message, remedy))
}
