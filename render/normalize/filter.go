package normalize

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Filter normalizes objects in place, and keeps their order.
type Filter struct {
	// Hash adds the spec hash, and the dependency hash where a workload asks for it.
	// Without it, a spec hash that is already there is still kept true.
	Hash bool
	// Report takes the warnings and errors. It may be nil.
	Report *finding.Report
}

// Filter implements kio.Filter.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	if f.Report == nil {
		f.Report = &finding.Report{}
	}
	stages := []kio.Filter{
		kio.FilterFunc(stripServer),
		decode.Builtin{Report: f.Report},
		defaults.Filter{},
		hash.Dependencies{Sources: items, CheckOnly: !f.Hash, Report: f.Report},
		kio.FilterFunc(f.specHash),
		// Sorting comes last, so that findings name each item by its place in the input.
		canonical.Sets{},
	}
	covered := slices.DeleteFunc(slices.Clone(items), passes)
	for _, stage := range stages {
		if _, err := stage.Filter(covered); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// passes reports whether an object is left as it is. A render's bytes are
// frozen, and its hash guards them against edits.
func passes(object *yaml.RNode) bool {
	return !decode.Known(object) || krm.Generated(object) || krm.LocalConfig(object)
}

func stripServer(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		krm.StripServer(item)
		krm.StripJobSelector(item)
	}
	return items, nil
}

// specHash hashes a copy with every set sorted, so that order does not count
// even in the immutable fields, where the output has to keep it.
func (f Filter) specHash(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		// With both lvrender's label and a hash, a render would take the object for its own and replace it.
		if krm.Managed(item) || !f.Hash && krm.Annotation(item, schemas.SpecHashAnnotation) == "" {
			continue
		}
		sorted, err := canonical.Sets{Immutable: true}.Filter([]*yaml.RNode{item.Copy()})
		if err != nil {
			return nil, err
		}
		sum, err := hash.Of(sorted[0])
		if err != nil {
			return nil, err
		}
		krm.Set(item.YNode(), krm.String(sum), "metadata", "annotations", schemas.SpecHashAnnotation)
	}
	return items, nil
}
