package canonical

import (
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Sets sorts, in place, the sets of the kinds that normalize covers and of
// lvrender's own, and those in the metadata of any other. Fill defaults first:
// they affect the order. Unlike [Filter] it works on other people's objects, so it keeps
// repeats, unknown fields and the order of timed tolerations.
type Sets struct {
	// Immutable sorts inside immutable fields too. The result is for comparing,
	// since the API server may refuse it.
	Immutable bool
}

// Filter implements kio.Filter.
func (f Sets) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		t := apitype.Of(item)
		if id := krm.Identify(item); id.Group == schemas.StorageGroup {
			t = storageKinds[id.Kind]
		}
		if t == nil {
			t = reflect.TypeFor[metav1.PartialObjectMetadata]()
		}
		f.walk(item.YNode(), t)
	}
	return items, nil
}

// walk sorts from the inside out, so that items compare in their sorted form.
func (f Sets) walk(node *yaml.Node, t reflect.Type) {
	if node.Kind == yaml.SequenceNode && t.Kind() == reflect.Slice {
		for _, item := range node.Content {
			f.walk(item, t.Elem())
		}
	}
	fields := apitype.FieldsOf(t)
	if node.Kind != yaml.MappingNode || fields == nil {
		return
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		name, child := node.Content[i].Value, node.Content[i+1]
		field, known := fields.ByName[name]
		if !known || !f.Immutable && slices.Contains(immutableFields[t], name) {
			continue
		}
		f.walk(child, field.Type)
		if child.Kind == yaml.SequenceNode && slices.Contains(setFields[t], name) && !ordered(child) {
			sortItems(child)
		}
	}
}

// ordered reports whether a set's items make its order count after all. Eviction
// takes its delay from the first toleration that matches, and the diskmaker
// keeps only the last entry of a class.
func ordered(list *yaml.Node) bool {
	var classes []string
	for _, item := range list.Content {
		class := krm.Text(item, "storageClassName")
		if krm.Get(item, "tolerationSeconds") != nil || slices.Contains(classes, class) {
			return true
		}
		if class != "" {
			classes = append(classes, class)
		}
	}
	return false
}

func sortItems(list *yaml.Node) {
	values := make(map[*yaml.Node]any, len(list.Content))
	for _, item := range list.Content {
		values[item], _ = krm.Value(item) // What JSON cannot hold is refused when the object is printed or hashed.
	}
	slices.SortStableFunc(list.Content, func(a, b *yaml.Node) int { return compare(values[a], values[b]) })
}
