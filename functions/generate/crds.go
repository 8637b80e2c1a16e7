package generate

import (
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Definitions adds the CRDs, with their defaults and hashes. They are most of the
// output and no input changes their specs, so that work is done once for a whole fleet.
type Definitions struct {
	State *state.State
}

// Filter implements kio.Filter.
func (f Definitions) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	if !*f.State.Config.Object.Spec.CRDs {
		return items, nil
	}
	shared, err := definitions()
	wave := generator{State: f.State}.wave()
	for _, definition := range shared {
		items = append(items, mark(definition.Copy(), wave))
	}
	return items, err
}

var definitions = sync.OnceValues(func() ([]*yaml.RNode, error) {
	var annotations map[string]string
	protect(&annotations)
	return krm.Parallel(schemas.CRDs(), func(text string) (*yaml.RNode, error) {
		definition := yaml.MustParse(text)
		for key, value := range annotations {
			annotate(definition, key, value)
		}
		defaults.Fill(definition)
		_, err := hash.Filter{}.Filter([]*yaml.RNode{definition})
		return definition, err
	})
})
