package input

import (
	"cmp"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/output"
)

// remainder is what a kustomization does after the caller's transformer.
type remainder struct {
	build  *build
	steps  []*yaml.RNode
	source types.Kustomization
}

func (rest *remainder) run(objects []*yaml.RNode) ([]*yaml.RNode, error) {
	const rendered = "lvrender-output.yaml"
	b := rest.build
	text, err := output.YAML(objects)
	if err != nil {
		return nil, err
	}
	b.virtual[filepath.Join(b.dir, rendered)] = text
	objects, err = b.run(types.Kustomization{
		Resources: []string{rendered}, Validators: rest.source.Validators, Configurations: rest.source.Configurations, OpenAPI: b.openAPI(rest.source),
		SortOptions: cmp.Or(rest.source.SortOptions, &types.SortOptions{Order: types.LegacySortOrder}),
	}, rest.steps)
	if err != nil {
		b.explain(err)
		return nil, cmp.Or(b.reader.Report.Err(), err)
	}
	return objects, nil
}
