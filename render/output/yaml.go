// Package output writes objects: as a stream, a directory or a ResourceList.
// Its bytes are those that "kustomize build" prints.
package output

import (
	"bytes"
	"fmt"

	emitter "go.yaml.in/yaml/v2"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// YAML returns the objects as one stream of documents.
func YAML(objects []*yaml.RNode) ([]byte, error) {
	documents, err := krm.Parallel(objects, Document)
	return bytes.Join(documents, []byte("---\n")), err
}

// Document returns one object as YAML.
//
// kustomize prints by way of JSON and sigs.k8s.io/yaml. This hands the same
// values to the emitter behind that library, and saves printing and parsing twice.
func Document(object *yaml.RNode) ([]byte, error) {
	value, err := ordered(krm.WithPlainAnnotations(object.YNode()))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", krm.Identify(object), err)
	}
	return emitter.Marshal(value)
}

// ordered returns node as the emitter's values, with keys in its order.
func ordered(node *yaml.Node) (any, error) {
	var err error
	switch node.Kind {
	case yaml.MappingNode:
		fields := make(emitter.MapSlice, len(node.Content)/2)
		for i := range fields {
			fields[i].Key = node.Content[2*i].Value
			if fields[i].Value, err = ordered(node.Content[2*i+1]); err != nil {
				return nil, err
			}
		}
		sortKeys(fields)
		return fields, nil
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			if items[i], err = ordered(child); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return krm.Value(node)
}
