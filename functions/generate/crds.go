package generate

import (
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// parsedCRDs is shared by every render of a fleet, and never handed out.
var parsedCRDs = sync.OnceValues(func() ([]*yaml.Node, error) {
	return krm.Parallel(schemas.CRDs(), func(text string) (*yaml.Node, error) {
		var document yaml.Node
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			return nil, err
		}
		return document.Content[0], nil
	})
})

func crds() ([]*yaml.RNode, error) {
	parsed, err := parsedCRDs()
	var annotations map[string]string
	protect(&annotations)
	definitions := make([]*yaml.RNode, len(parsed))
	for i, node := range parsed {
		definitions[i] = yaml.NewRNode(yaml.CopyYNode(node))
		for key, value := range annotations {
			annotate(definitions[i], key, value)
		}
	}
	return definitions, err
}
