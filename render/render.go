package render

import (
	"cmp"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/functions/inventory"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/functions/verify"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// pipeline is the whole render. Stages report faults in the input and carry on,
// so that one run shows them all.
func pipeline(inv *inventory.Inventory) kio.Filter {
	return chain(
		policy.Open{Inventory: inv},
		decode.Filter{Inventory: inv},
		validate.Filter{Inventory: inv},
		canonical.Filter{Inventory: inv},
		generate.Complete{Inventory: inv},
		add(chain(
			generate.Filter{Inventory: inv},
			defaults.Filter{},
			hashGenerated{},
			generate.ConfigHash{},
		)),
		verify.Filter{Inventory: inv},
		order.Filter{},
		asPolicy(inv),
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
	// Unchecked is true of earlier output that was read as it is. Nothing has looked for its Warnings.
	Unchecked bool
	// Survey is what the render does to the disks of Options.Hardware, and nil without that.
	Survey *reach.Survey
	// Release is that of the config, with its default, or "" for earlier output that was read as it is.
	Release string

	ignore []schemas.Ignore
}

// Options adjusts Paths.
type Options struct {
	input.Options
	// AllowEmpty has the effect of allowEmpty in the config.
	AllowEmpty bool
	// Review is for a result that is only looked at, and never applied. Its hazards are among the Warnings, and do not stop it.
	Review bool
	// Hardware, unless it is nil, adds the warnings that only real disks can raise. It changes no object.
	Hardware *reach.Hardware
}

// Paths renders files, directories, kustomizations and "-" as one input.
func Paths(paths []string, options Options) (*Result, error) {
	options.Function = schemas.ConfigKind
	return options.Render(input.Read(paths, options.Options))
}

// Objects renders the items, among which a RenderConfig may be. It leaves them as they are.
func Objects(items []*yaml.RNode) (*Result, error) {
	return Input(input.FromNodes(items), false)
}

// Input renders what package input has read, and uses it up.
func Input(in *input.Input, allowEmpty bool) (*Result, error) {
	return Options{AllowEmpty: allowEmpty}.Render(in)
}

// Render is Input with all the options that apply after reading.
func (o Options) Render(in *input.Input) (*Result, error) {
	inv := &inventory.Inventory{Report: in.Report, Name: in.Name, AllowEmpty: o.AllowEmpty, Written: in.Written}
	objects, err := pipeline(inv).Filter(in.Items)
	if err == nil && in.Report.Err() == nil {
		objects, err = in.Finish(objects)
	}
	result := &Result{Release: cmp.Or(inv.Config.Object.Spec.Release, inventory.DefaultRelease)}
	for _, object := range objects {
		if krm.LocalConfig(object) {
			result.Local = append(result.Local, object)
		} else {
			result.Objects = append(result.Objects, object)
		}
	}
	if err == nil && in.Report.Err() == nil && o.Hardware != nil {
		if result.Survey, err = result.On(o.Hardware); err == nil {
			validate.Hardware(inv, result.Survey)
		}
	}
	result.ignore = inv.Config.Object.Spec.Ignore
	result.Warn(in.Report.Findings()...)
	if result.Survey != nil {
		validate.Soften(result.Warnings, result.Survey)
	}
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
