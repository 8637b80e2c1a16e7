package input

import (
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// blame moves the values that a patch has set to the patch's own lines.
func (b *build) blame(item *yaml.RNode, p patch) {
	if !p.appliesTo(item) {
		return
	}
	if p.node.Kind != yaml.SequenceNode {
		b.graft(item.YNode(), p.origin)
		if p.target == nil {
			b.reportRepeatedKeys(p.file)
		}
		return
	}
	for _, operation := range p.node.Content {
		steps := strings.Split(krm.Text(operation, "path"), "/")[1:]
		value := krm.Get(operation, "value")
		switch op := krm.Text(operation, "op"); {
		case op == "test" || len(steps) == 0:
			continue
		case op == "remove":
			// A finding about a field that is absent is put where the field would be.
			steps = steps[:len(steps)-1]
		}
		marker, built := follow(item.YNode(), steps, value)
		switch {
		case marker == nil:
		case value == nil:
			b.place(marker, p.file, operation.Line)
		case built.Kind == value.Kind && built.Value == value.Value:
			b.place(marker, p.file, value.Line)
			b.graft(built, origin{p.file, value})
		}
	}
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// follow returns what the steps of a JSON pointer lead to, and its marker. If
// they end in a list, value is looked for there, since later operations may have moved it.
func follow(node *yaml.Node, steps []string, value *yaml.Node) (marker, found *yaml.Node) {
	for i, step := range steps {
		if node.Kind == yaml.MappingNode {
			at, ok := keyPositions(node)[pointerEscapes.Replace(step)]
			if !ok {
				return nil, nil
			}
			marker, node = node.Content[at], node.Content[at+1]
			continue
		}
		at, err := strconv.Atoi(step)
		if err != nil {
			at = len(node.Content) - 1
		}
		if i == len(steps)-1 && value != nil {
			wanted := func(item *yaml.Node) bool { shared, all := likeness(item, value); return shared == all }
			if moved := slices.IndexFunc(node.Content, wanted); moved >= 0 && (at < 0 || at >= len(node.Content) || !wanted(node.Content[at])) {
				at = moved
			}
		}
		if at < 0 || at >= len(node.Content) {
			return nil, nil
		}
		marker, node = node.Content[at], node.Content[at]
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
			if s.dir == "" || s.node.Kind != yaml.MappingNode {
				continue
			}
			if at, ok := keyPositions(s.node)[key]; ok {
				return s.file, s.node.Content[at].Line
			}
		}
	}
	return "", 0
}
