package golden

import (
	"testing"

	"github.com/lvrender/lvrender/schemas/krm"
)

// fieldSchema is the part of a CRD's schema that "kubectl explain" prints.
type fieldSchema struct {
	Description string                 `json:"description"`
	Items       *fieldSchema           `json:"items"`
	Properties  map[string]fieldSchema `json:"properties"`
}

func (s fieldSchema) undescribed(path string) (paths []string) {
	if s.Description == "" {
		paths = append(paths, path)
	}
	if s.Items != nil {
		s = *s.Items
	}
	for name, property := range s.Properties {
		paths = append(paths, property.undescribed(path+"."+name)...)
	}
	return paths
}

func TestTheCRDsDescribeEveryFieldAndStaySmall(t *testing.T) {
	// Client-side apply copies an object into an annotation, and those may total 256 KiB.
	// An ACM Policy holds all five CRDs in one object, so together they get a fraction of that.
	const room = 32 << 10
	size, count := 0, 0
	for _, object := range result(t, nil, "cases/all-kinds/input.yaml").Objects {
		if object.GetKind() != "CustomResourceDefinition" {
			continue
		}
		text, err := krm.JSON(object.YNode())
		check(t, err)
		size, count = size+len(text), count+1
		var root fieldSchema
		check(t, krm.Decode(krm.Get(krm.Get(object.YNode(), "spec", "versions").Content[0], "schema", "openAPIV3Schema"), &root))
		// The API server describes these itself.
		for _, standard := range []string{"apiVersion", "kind", "metadata"} {
			delete(root.Properties, standard)
		}
		if paths := root.undescribed(object.GetName()); len(paths) > 0 {
			t.Errorf("no description: %v", paths)
		}
		t.Logf("%s: %d bytes", object.GetName(), len(text))
	}
	if count != 5 || size > room {
		t.Errorf("%d CRDs take %d bytes as JSON, want 5 within %d", count, size, room)
	}
}
