package decode

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// Strict decodes item into the struct that target points to, and reports every
// key and value that does not fit. A strict JSON decoder would stop at the first
// wrong type, and knows no lines. What has one evident meaning is mended in item,
// so that later checks still run; the paths of the other fields are returned.
func Strict(item *yaml.RNode, target any, report *finding.Report) (dropped []string, err error) {
	w := &walker{item: item, root: reflect.TypeOf(target).Elem(), report: report}
	w.value(item.YNode(), w.root, "")
	if err := krm.Decode(item.YNode(), target); err != nil {
		return nil, fmt.Errorf("decoding %s: %w", report.Locate(item, "").Source(), err)
	}
	return w.dropped, nil
}

type walker struct {
	item    *yaml.RNode
	root    reflect.Type
	report  *finding.Report
	dropped []string
}

var (
	referenceType = reflect.TypeFor[corev1.LocalObjectReference]()
	template      = lazy.Regexp(`\{\{|\{%|\$[A-Za-z_{(]|<[\w -]+>|\.\.\.|…`)
	// Comparing a quantity such as 1e999999999 would take minutes.
	hugeExponent = lazy.Regexp(`[eE][+-]?\d{3}`)
)

// drop reports a node and makes it null, which decodes as absent.
func (w *walker) drop(node *yaml.Node, rule, path, message, remedy string) {
	w.report.Add(rule, w.item, path, message, remedy)
	w.dropped = append(w.dropped, path)
	*node = yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagNull, Value: "null", Line: node.Line}
}

func (w *walker) value(node *yaml.Node, want reflect.Type, path string) {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	freeText := strings.HasPrefix(path, "metadata.annotations") || strings.HasPrefix(path, "spec.policy.annotations") || strings.HasPrefix(path, "parameters") || strings.HasSuffix(path, ".reason")
	switch {
	case node.ShortTag() == yaml.NodeTagNull:
	case node.Kind == yaml.ScalarNode && !freeText && (strings.ContainsAny(node.Value, "{$<…") || strings.Contains(node.Value, "...")) && template().MatchString(node.Value):
		w.drop(node, "unrendered-template", path, fmt.Sprintf("%q looks like an unrendered template", node.Value),
			cmp.Or(policy.TemplateRemedy(node.Value), "fill it in before lvrender runs"))
	case want == apitype.Quantity:
		w.quantity(node, path)
	case want == referenceType && node.ShortTag() == yaml.NodeTagString:
		*node = yaml.Node{Kind: yaml.MappingNode, Line: node.Line, Content: []*yaml.Node{krm.String("name"), krm.String(node.Value)}}
	case apitype.FieldsOf(want) != nil && node.Kind == yaml.MappingNode:
		w.fields(node, want, path)
	case want.Kind() == reflect.Map && node.Kind == yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			w.element(node.Content[i+1], want.Elem(), path+"["+node.Content[i].Value+"]")
		}
	case want.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for i, child := range node.Content {
			w.element(child, want.Elem(), path+"["+strconv.Itoa(i)+"]")
		}
	case want.Kind() == reflect.String:
		w.text(node, path)
	default:
		value, _ := krm.Value(node) // A value that JSON cannot hold fits no type.
		if noun, remedy := mismatch(node, want); noun != "" {
			w.drop(node, "wrong-type", path, "is "+describe(node)+", not "+noun, remedy)
		} else if number, _ := value.(int64); want.Kind() == reflect.Int32 && want.OverflowInt(number) {
			w.drop(node, "invalid-value", path, node.Value+" is out of range", "write a smaller number")
		}
	}
}

// element checks an item of a list or map, where null does not mean absent.
func (w *walker) element(node *yaml.Node, want reflect.Type, path string) {
	if node.ShortTag() == yaml.NodeTagNull {
		remedy := "fill it in or remove it"
		if want.Kind() == reflect.String {
			remedy += `; an empty string is written ""`
		}
		w.drop(node, "wrong-type", path, "is null", remedy)
	}
	w.value(node, want, path)
}

func (w *walker) text(node *yaml.Node, path string) {
	switch {
	case node.Kind != yaml.ScalarNode:
		w.drop(node, "wrong-type", path, "is "+describe(node)+", not a string", "write a single value")
	case node.ShortTag() == yaml.NodeTagFloat:
		// By way of kustomize, 4.20 arrives as 4.2, so the text is no guide.
		w.drop(node, "wrong-type", path, "is "+describe(node)+", not a string", "quote it, so that every digit is kept")
	case node.ShortTag() != yaml.NodeTagString:
		w.report.Add("wrong-type", w.item, path, "is "+describe(node)+", not a string", fmt.Sprintf("quote it: %q", node.Value))
		node.Tag = yaml.NodeTagString
	}
}

func (w *walker) quantity(node *yaml.Node, path string) {
	value, err := krm.Value(node)
	text := fmt.Sprint(value)
	if node.Kind == yaml.ScalarNode && err == nil && len(text) < 40 && !hugeExponent().MatchString(text) && strings.ContainsAny(text, "0123456789") {
		if _, err := resource.ParseQuantity(text); err == nil {
			return
		}
	}
	remedy := "write a number and a suffix such as Mi, Gi or Ti"
	if mended := strings.TrimRight(strings.ReplaceAll(text, " ", ""), "bB"); mended != text && len(mended) < 20 && !hugeExponent().MatchString(mended) {
		if _, err := resource.ParseQuantity(mended); err == nil {
			remedy = "did you mean " + mended + "?"
		}
	}
	w.drop(node, "invalid-quantity", path, describe(node)+" is not a quantity", remedy)
}

func describe(node *yaml.Node) string {
	switch node.ShortTag() {
	case yaml.NodeTagMap:
		return "a mapping"
	case yaml.NodeTagSeq:
		return "a list"
	case yaml.NodeTagInt, yaml.NodeTagFloat:
		return "the number " + node.Value
	case yaml.NodeTagBool:
		return "the boolean " + node.Value
	case "!!timestamp":
		return "the date " + node.Value
	case yaml.NodeTagString:
		return fmt.Sprintf("the string %q", node.Value)
	}
	return "a value tagged " + node.ShortTag()
}
