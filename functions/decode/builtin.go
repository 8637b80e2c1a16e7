package decode

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Known reports whether the object is of a kind and version that normalize covers.
func Known(object *yaml.RNode) bool { return apitype.Of(object) != nil }

// Builtin warns of each field that k8s.io/api does not have, and reports as an
// error each value that the API server could not decode. It changes nothing.
type Builtin struct {
	Report *finding.Report
}

// Filter implements kio.Filter.
func (f Builtin) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		if t := apitype.Of(item); t != nil {
			builtinChecker{f.Report, item}.check(item.YNode(), t, "")
		}
	}
	return items, f.Report.Err()
}

type builtinChecker struct {
	report *finding.Report
	object *yaml.RNode
}

func (c builtinChecker) check(node *yaml.Node, t reflect.Type, path string) {
	fields := apitype.FieldsOf(t)
	switch {
	case node.ShortTag() == yaml.NodeTagNull:
	case t == apitype.Quantity:
		if _, ok := apitype.ParseQuantity(node); !ok {
			c.report.Add("invalid-quantity", c.object, path, "not a quantity", "write a number with an optional suffix, such as 500m or 2Gi")
		}
	case node.Kind == yaml.SequenceNode && t.Kind() == reflect.Slice:
		for i, item := range node.Content {
			c.check(item, t.Elem(), fmt.Sprintf("%s[%d]", path, i))
		}
	case node.Kind == yaml.MappingNode && t.Kind() == reflect.Map:
		for i := 0; i+1 < len(node.Content); i += 2 {
			c.check(node.Content[i+1], t.Elem(), path+"["+node.Content[i].Value+"]")
		}
	case node.Kind == yaml.MappingNode && fields != nil:
		for i := 0; i+1 < len(node.Content); i += 2 {
			name := node.Content[i].Value
			below := krm.Join(path, name)
			if field, known := fields.ByName[name]; known {
				c.check(node.Content[i+1], field.Type, below)
			} else {
				c.report.Add("newer-field", c.object, below, "unknown field, kept as it is", advice(name, fields))
			}
		}
	default:
		if want, remedy := mismatch(node, t); want != "" {
			c.report.Add("wrong-type", c.object, path, "the API server wants "+want, remedy)
		}
	}
}

func advice(name string, fields *apitype.Fields) string {
	if closest := finding.Closest(name, slices.Sorted(maps.Keys(fields.ByName))); closest != "" {
		return "did you mean " + closest + "?"
	}
	return "check its spelling and indentation, or, if it is newer than lvrender, write out its defaults yourself"
}

// mismatch returns what t needs and how to write it, or "" when node will do.
func mismatch(node *yaml.Node, t reflect.Type) (want, remedy string) {
	value, _ := krm.Value(node) // A value that JSON cannot hold is nil, and fits no type.
	_, text := value.(string)
	_, whole := value.(int64)
	_, truth := value.(bool)
	switch kind := t.Kind(); {
	case t == apitype.IntOrString && !text && !whole:
		return "a whole number or a string", "write one such as 1, 25% or a port's name"
	case (kind == reflect.String || t == apitype.Bytes) && !text:
		return "a string", "put the value in quotes"
	case (kind == reflect.Int32 || kind == reflect.Int64) && !whole:
		return "a whole number", "write digits, without quotes"
	case kind == reflect.Bool && !truth:
		return "a boolean", "write a bare true or false, since yes, no and anything in quotes are read as strings"
	case kind == reflect.Slice && t != apitype.Bytes:
		return "a list", `start each item with "- "`
	case kind == reflect.Map, apitype.FieldsOf(t) != nil:
		return "a mapping", `write "key: value" lines below it`
	}
	return "", ""
}
