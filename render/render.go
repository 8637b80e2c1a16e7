package render

import (
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/functions/verify"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// pipeline is the whole render. Stages report faults in the input and carry on,
// so that one run shows them all.
func pipeline(st *state.State) kio.Filter {
	return chain(
		policy.Open{State: st},
		decode.Filter{State: st},
		validate.Filter{State: st},
		canonical.Filter{State: st},
		generate.Complete{State: st},
		add(chain(
			generate.Filter{State: st},
			defaults.Filter{},
			hash.Filter{},
			generate.ConfigHash{},
		)),
		generate.Definitions{State: st},
		verify.Filter{State: st},
		order.Filter{},
		asPolicy(st),
	)
}

// Result is a successful render.
type Result struct {
	// Objects is what to apply, in the order in which kustomize prints it.
	// With the policy setting it has a Policy, which [policy.Unwrap] opens.
	Objects []*yaml.RNode
	// Local is the objects marked local-config, which are not to be applied.
	// Retired volumes and sets are among them.
	Local []*yaml.RNode
	// Warnings is the findings that the config does not silence.
	Warnings finding.List
	// State is what the stages knew of the input, such as its config and the place of each resource.
	State *state.State
}

// Options adjusts Paths.
type Options struct {
	input.Options
	// AllowEmpty has the effect of allowEmpty in the config.
	AllowEmpty bool
	// Review is for a result that is only looked at, and never applied. Its hazards are among the Warnings, and do not stop it.
	Review bool
}

// Paths renders files, directories, kustomizations and "-" as one input.
func Paths(paths []string, options Options) (*Result, error) {
	options.Function = schemas.ConfigKind
	return options.Render(input.Read(paths, options.Options))
}

// Objects renders the items, among which a RenderConfig may be. It leaves them as they are.
func Objects(items []*yaml.RNode) (*Result, error) {
	return Options{}.Render(input.FromNodes(items))
}

// Render renders what package input has read, and uses it up.
func (o Options) Render(in *input.Input) (*Result, error) {
	st := &state.State{Report: in.Report, Name: in.Name, AllowEmpty: o.AllowEmpty, Written: in.Written}
	objects, err := pipeline(st).Filter(in.Items)
	if err == nil && in.Report.Err() == nil {
		objects, err = in.Finish(objects)
	}
	result := &Result{State: st}
	for _, object := range objects {
		if krm.LocalConfig(object) {
			result.Local = append(result.Local, object)
		} else {
			result.Objects = append(result.Objects, object)
		}
	}
	result.Warn(in.Report.Findings()...)
	if result.Warnings.Count(finding.Error) > 0 || !o.Review && result.Warnings.Stops() {
		return nil, result.Warnings
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// chain runs filters in turn. A kio.Pipeline would annotate and copy every item between them.
func chain(filters ...kio.Filter) kio.Filter {
	return kio.FilterFunc(func(items []*yaml.RNode) (_ []*yaml.RNode, err error) {
		for _, filter := range filters {
			if items, err = filter.Filter(items); err != nil {
				return nil, err
			}
		}
		return items, nil
	})
}

// add appends what a filter makes from nothing, so that it cannot touch the user's objects.
func add(source kio.Filter) kio.Filter {
	return kio.FilterFunc(func(items []*yaml.RNode) ([]*yaml.RNode, error) {
		made, err := source.Filter(nil)
		return append(items, made...), err
	})
}
