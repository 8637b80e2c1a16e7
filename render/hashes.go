package render

import (
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// definitionHashes has those of the generated CRDs by name. No input or setting changes their specs.
var definitionHashes sync.Map

// hashGenerated is hash.Filter for generated objects. The CRDs are most of their bytes, and are hashed once for a whole fleet.
type hashGenerated struct{}

func (hashGenerated) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for i, item := range items {
		id := krm.Identify(item)
		if sum, known := definitionHashes.Load(id); known {
			krm.Set(item.YNode(), krm.String(sum.(string)), "metadata", "annotations", schemas.SpecHashAnnotation)
			continue
		}
		if _, err := (hash.Filter{}).Filter(items[i : i+1]); err != nil {
			return nil, err
		}
		if id.Kind == "CustomResourceDefinition" {
			definitionHashes.Store(id, krm.Annotation(item, schemas.SpecHashAnnotation))
		}
	}
	return items, nil
}
