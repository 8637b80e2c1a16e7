package render

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/normalize"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Function runs lvrender as a KRM function, from one ResourceList to another,
// and returns the warnings. Findings go into the results too. On an error the
// items are returned as they came: a runner that ignores the exit code would
// take an empty list as an order to delete everything.
func Function(stdin io.Reader, stdout io.Writer) (finding.List, error) {
	var request bytes.Buffer
	in, config := input.ReadResourceList(io.TeeReader(stdin, &request))
	if err := in.Report.Err(); err != nil && len(in.Items) == 0 {
		return nil, err
	}
	items, findings, failure := transform(in, config)
	if failure != nil {
		if !errors.As(failure, &findings) {
			return nil, failure
		}
		in, _ = input.ReadResourceList(&request)
		items = in.Items
	}
	response, err := output.ResourceList(items, findings)
	if err == nil {
		_, err = stdout.Write(response)
	}
	if failure != nil {
		return nil, failure
	}
	return findings, err
}

// transform does the job that the config's kind names.
func transform(in *input.Input, config *yaml.RNode) ([]*yaml.RNode, finding.List, error) {
	if config != nil {
		in.Items = slices.Insert(in.Items, 0, config)
		if normalize.IsConfig(config) {
			return normalize.Input(in, false)
		}
	}
	result, err := Options{}.Render(in)
	if err != nil {
		return nil, nil, err
	}
	items, err := policy.WithStandIns(append(result.Objects, result.Local...))
	return items, result.Warnings, err
}
