package defaults

import (
	"encoding/base64"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas/krm"
)

var (
	objectMeta   = reflect.TypeFor[metav1.ObjectMeta]()
	resourceList = reflect.TypeFor[corev1.ResourceList]()
)

// complete does to node what decoding it as a t, defaulting it and encoding it
// again does on the server.
func complete(node *yaml.Node, t reflect.Type) {
	switch {
	case node == nil:
	case node.Kind == yaml.ScalarNode:
		respell(node, t)
	case node.Kind == yaml.SequenceNode && t.Kind() == reflect.Slice:
		for _, item := range node.Content {
			completeElement(item, t.Elem())
		}
	case node.Kind == yaml.MappingNode && t.Kind() == reflect.Map:
		for i := 1; i < len(node.Content); i += 2 {
			if t == resourceList {
				roundToMilli(node.Content[i])
			}
			completeElement(node.Content[i], t.Elem())
		}
	case node.Kind == yaml.MappingNode && apitype.FieldsOf(t) != nil:
		completeStruct(node, t)
	}
}

// completeElement keeps a null in a list or map, as the server does: the key
// of "data: {flag: null}" exists, and its value is "".
func completeElement(node *yaml.Node, t reflect.Type) {
	if node.ShortTag() == yaml.NodeTagNull {
		if value := zero(t); value != nil {
			*node = *value
		}
	}
	complete(node, t)
}

func completeStruct(node *yaml.Node, t reflect.Type) {
	fields := apitype.FieldsOf(t)
	kept := node.Content[:0]
	for i := 0; i+1 < len(node.Content); i += 2 {
		if field, known := fields.ByName[node.Content[i].Value]; !known || !unset(node.Content[i+1], field) {
			kept = append(kept, node.Content[i], node.Content[i+1])
		}
	}
	node.Content = kept
	for _, apply := range rules[t] {
		apply(node)
	}
	for _, field := range fields.All {
		child := krm.Get(node, field.Name)
		if child == nil && field.Printed {
			if child = zero(field.Type); child != nil {
				krm.Set(node, child, field.Name)
			}
		}
		complete(child, field.Type)
	}
}

// unset reports whether the server cannot tell the value from an absent field.
func unset(node *yaml.Node, field apitype.Field) bool {
	tag, kind := node.ShortTag(), field.Type.Kind()
	switch {
	case tag == yaml.NodeTagNull:
		return true
	case field.Pointer:
		return false
	case node.Kind != yaml.ScalarNode:
		return len(node.Content) == 0 &&
			(node.Kind == yaml.SequenceNode && kind == reflect.Slice || node.Kind == yaml.MappingNode && kind == reflect.Map)
	case tag == yaml.NodeTagString:
		return node.Value == "" && (kind == reflect.String || field.Type == apitype.IntOrString)
	}
	value, err := krm.Value(node)
	number := kind == reflect.Int32 || kind == reflect.Int64 || field.Type == apitype.IntOrString
	return err == nil && (value == false && kind == reflect.Bool || value == int64(0) && number)
}

// zero returns what the server prints for a t that has no value, or nil for null.
func zero(t reflect.Type) *yaml.Node {
	switch kind := t.Kind(); {
	case t == apitype.Quantity:
		return krm.String("0")
	case kind == reflect.String, t == apitype.Bytes:
		return krm.String("")
	case kind == reflect.Int32, kind == reflect.Int64, t == apitype.IntOrString:
		return krm.Node(0)
	case kind == reflect.Bool:
		return krm.Node(false)
	case apitype.FieldsOf(t) != nil:
		return krm.Node(map[string]any{})
	default:
		return nil
	}
}

func respell(node *yaml.Node, t reflect.Type) {
	switch {
	case t == apitype.Quantity:
		// The server reads its own spelling back from storage, and may then
		// spell it once more: 1.953125Ki is 2000, which is 2k.
		for range 2 {
			if quantity, ok := apitype.ParseQuantity(node); ok {
				setText(node, quantity.String())
			}
		}
	case t == apitype.Bytes && node.ShortTag() == yaml.NodeTagString:
		if data, err := base64.StdEncoding.DecodeString(node.Value); err == nil {
			setText(node, base64.StdEncoding.EncodeToString(data))
		}
	case t.Kind() == reflect.String && node.ShortTag() == "!!timestamp":
		// kubectl sends an unquoted date as it is written.
		setText(node, node.Value)
	}
}

// roundToMilli applies to requests and limits alone; a sizeLimit keeps its precision.
func roundToMilli(node *yaml.Node) {
	if quantity, ok := apitype.ParseQuantity(node); ok {
		quantity.RoundUp(resource.Milli)
		setText(node, quantity.String())
	}
}

func setText(node *yaml.Node, text string) {
	node.Tag, node.Value, node.Style = yaml.NodeTagString, text, 0
}
