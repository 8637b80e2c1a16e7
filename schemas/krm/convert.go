package krm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Value returns node as JSON data: maps, slices, strings, bools, nil, int64,
// uint64 and, for numbers that are not whole, float64. Scalars read as
// kustomize reads them: "on" is a string, 0755 is 493, a date is a timestamp.
func Value(node *yaml.Node) (any, error) {
	switch node.Kind {
	case yaml.MappingNode:
		fields := make(map[string]any, len(node.Content)/2)
		for i := 0; i+1 < len(node.Content); i += 2 {
			value, err := Value(node.Content[i+1])
			if err != nil {
				return nil, err
			}
			fields[node.Content[i].Value] = value
		}
		return fields, nil
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = Value(child); err != nil {
				return nil, err
			}
		}
		return items, nil
	case yaml.ScalarNode:
		return scalar(node)
	default:
		return nil, fmt.Errorf("line %d: unexpected YAML alias or document", node.Line)
	}
}

func scalar(node *yaml.Node) (any, error) {
	if node.ShortTag() == yaml.NodeTagString {
		return node.Value, nil
	}
	var value any
	if node.Decode(&value) != nil {
		// The library's error would quote the value, which may be a Secret's.
		return nil, fmt.Errorf("the value on line %d does not fit its tag %s", node.Line, node.ShortTag())
	}
	switch typed := value.(type) {
	case int:
		return int64(typed), nil
	case time.Time:
		return typed.Format(time.RFC3339Nano), nil
	case float64:
		if math.IsNaN(typed) || math.IsInf(typed, 0) {
			return nil, fmt.Errorf("%s is not a number that JSON can hold", node.Value)
		}
		// JSON has one kind of number, so 1.0 and 1e3 come back as integers.
		text := strconv.FormatFloat(typed, 'f', -1, 64)
		if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
			return whole, nil
		}
		if whole, err := strconv.ParseUint(text, 10, 64); err == nil {
			return whole, nil
		}
	}
	return value, nil
}

// Node is the inverse of Value, with keys in sorted order. It also takes int,
// and panics on a type that is not JSON data.
func Node(value any) *yaml.Node {
	plain := func(tag, text string) *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text}
	}
	switch typed := value.(type) {
	case map[string]any:
		node := &yaml.Node{Kind: yaml.MappingNode, Tag: yaml.NodeTagMap, Content: make([]*yaml.Node, 0, 2*len(typed))}
		keys := slices.AppendSeq(make([]string, 0, len(typed)), maps.Keys(typed))
		slices.Sort(keys)
		for _, key := range keys {
			node.Content = append(node.Content, String(key), Node(typed[key]))
		}
		return node
	case []any:
		node := &yaml.Node{Kind: yaml.SequenceNode, Tag: yaml.NodeTagSeq, Content: make([]*yaml.Node, len(typed))}
		for i, item := range typed {
			node.Content[i] = Node(item)
		}
		return node
	case string:
		return String(typed)
	case bool:
		return plain(yaml.NodeTagBool, strconv.FormatBool(typed))
	case int, int64, uint64:
		return plain(yaml.NodeTagInt, fmt.Sprint(typed))
	case float64:
		return plain(yaml.NodeTagFloat, strconv.FormatFloat(typed, 'g', -1, 64))
	case nil:
		return plain(yaml.NodeTagNull, "null")
	default:
		panic(fmt.Sprintf("krm.Node: %T is not JSON data", value))
	}
}

// Encode turns a pointer to an API struct into a node, without its status. Like Node, it panics on a type that JSON cannot hold.
//
// It goes by way of JSON. apimachinery's converter copies its whole cache for
// each new field, which on a pod spec took half the time of a small render.
func Encode(object any) *yaml.RNode {
	var fields map[string]any
	data, err := json.Marshal(object)
	if err := cmp.Or(err, kjson.UnmarshalCaseSensitivePreserveInts(data, &fields)); err != nil {
		panic(fmt.Sprintf("krm.Encode: %T: %v", object, err))
	}
	delete(fields, "status")
	return yaml.NewRNode(Node(fields))
}

// Decode fills the struct that object points to. Keys are case-sensitive, and
// unknown ones are left out.
func Decode(node *yaml.Node, object any) error {
	data, err := JSON(node)
	if err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, object)
}

// JSON returns node as compact JSON with sorted keys.
func JSON(node *yaml.Node) ([]byte, error) {
	value, err := Value(node)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}
