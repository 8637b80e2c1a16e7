package input

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// asMerges calls merge for each node of an object that the patch changes, with a merge patch of that node.
// An operation does what a merge patch of its one field or item would.
func (b *build) asMerges(p patch, root *yaml.Node, merge func(node *yaml.Node, from origin)) {
	if p.node.Kind != yaml.SequenceNode {
		merge(root, p.origin)
		return
	}
	for _, operation := range p.node.Content {
		steps := strings.Split(krm.Text(operation, "path"), "/")[1:]
		if len(steps) == 0 || krm.Text(operation, "op") == "test" {
			continue
		}
		marker, parent := follow(root, steps[:len(steps)-1])
		if parent == nil {
			continue
		}
		key, value := krm.String(pointerEscapes.Replace(steps[len(steps)-1])), krm.Node(nil)
		if written, given := krm.Step(operation, "value"); given != nil {
			key.Line, value = written.Line, given
		} else if marker != nil {
			// It removes or moves a field, and a finding about one that is absent is put at its parent.
			b.place(marker, p.file, operation.Line)
		}
		change := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, value}}
		if parent.Kind == yaml.SequenceNode {
			change = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
		}
		merge(parent, origin{p.file, change})
	}
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// follow returns what the steps of a JSON pointer lead to, and its marker.
func follow(node *yaml.Node, steps []string) (marker, found *yaml.Node) {
	for _, step := range steps {
		if marker, node = krm.Step(node, pointerEscapes.Replace(step)); node == nil {
			break
		}
	}
	return marker, node
}

// setters has the fields of a kustomization that write an object's field, by the name of that.
var setters = map[string][]string{
	"namespace": {"namespace"}, "labels": {"labels", "commonLabels"}, "annotations": {"commonAnnotations"}, "image": {"images"},
}

// blameTheRest finds the values that are in neither a resource nor a patch. A
// kustomization has set those, so they must not be put on the nearest line of the base.
func (b *build) blameTheRest(node *yaml.Node, field string) {
	for i, marker := range node.Content {
		value, name := marker, field
		if node.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue
			}
			if value = node.Content[i+1]; setters[field] == nil {
				name = marker.Value
			}
		}
		if marker.Line > 0 {
			b.blameTheRest(value, name)
		} else if file, line := b.setter(name); line > 0 {
			b.place(marker, file, line)
		}
	}
}

// setter returns the likeliest place of what set a field: the outermost kustomization that has the means.
func (b *build) setter(field string) (file string, line int) {
	for _, key := range slices.Concat(setters[field], []string{"replacements", "vars", "transformers", "patches"}) {
		for _, s := range b.sources {
			if marker, _ := krm.Step(s.node, key); marker != nil && s.dir != "" {
				return s.file, marker.Line
			}
		}
	}
	return "", 0
}
