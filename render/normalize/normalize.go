// Package normalize gives any workload the stability of a render: it writes each
// object as the API server would store it, offline, with its sets sorted.
//
// Unlike a render's, its output follows the API server from release to release.
package normalize

import (
	"errors"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Options adjusts Paths.
type Options struct {
	input.Options
	// Hash has the effect of hash in the config.
	Hash bool
}

// Paths normalizes files, directories, kustomizations and "-" as one input. It
// returns what to apply, in the order in which kustomize prints it, and the
// warnings. An error in the input is a finding.List.
func Paths(paths []string, options Options) ([]*yaml.RNode, finding.List, error) {
	options.Function = schemas.NormalizeKind
	objects, warnings, err := Input(input.Read(paths, options.Options), options.Hash)
	if objects = slices.DeleteFunc(objects, krm.LocalConfig); err == nil && len(objects) == 0 {
		// Applied with pruning, an empty result would delete everything.
		return nil, nil, errors.New("no object in the input; check the paths, or the command that feeds stdin")
	}
	return objects, warnings, err
}

// Input normalizes what package input has read, among which a NormalizeConfig
// may be, and uses it up. Objects marked local-config stay in the result.
func Input(in *input.Input, hash bool) ([]*yaml.RNode, finding.List, error) {
	defer in.ResolveReferences()()
	// A Job that the server names is whole without a name of its own.
	var named, unnamed []*yaml.RNode
	for _, item := range in.Items {
		if decode.Known(item) && krm.Identify(item).Name == "" && krm.Text(item.YNode(), "metadata", "generateName") != "" {
			unnamed = append(unnamed, item)
		} else {
			named = append(named, item)
		}
	}
	objects, config, err := takeConfig(decode.Objects(named, in.Report), in.Report)
	if err != nil {
		return nil, nil, err
	}
	decode.Unique(objects, in.Report, func(id krm.ID) krm.ID { return id })
	objects, err = Filter{Hash: hash || config.Hash, Report: in.Report}.Filter(append(objects, unnamed...))
	if err == nil {
		objects, err = order.Filter{}.Filter(objects)
	}
	if err == nil {
		objects, err = in.Finish(objects)
	}
	if err != nil {
		return nil, nil, err
	}
	// A NormalizeConfig can accept no hazard, so what the reader calls one is a warning here.
	warnings := in.Report.Findings()
	for i, f := range warnings {
		if f.Severity == finding.Hazard {
			warnings[i].Severity = finding.Warning
		}
	}
	return objects, warnings, nil
}
