package normalize

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// IsConfig reports whether an object is a NormalizeConfig, or a near miss that Input explains.
func IsConfig(object *yaml.RNode) bool {
	id := krm.Identify(object)
	return finding.Closest(id.Kind, []string{schemas.NormalizeKind, schemas.ConfigKind}) == schemas.NormalizeKind &&
		finding.Closest(id.Group, []string{schemas.ConfigGroup}) != ""
}

// takeConfig removes the config from the items. The same one may come twice:
// kustomize hands a transformer with no resources its own config as an item.
func takeConfig(items []*yaml.RNode, report *finding.Report) (others []*yaml.RNode, spec schemas.NormalizeConfigSpec, err error) {
	var first *yaml.RNode
	for _, item := range items {
		if !IsConfig(item) {
			others = append(others, item)
			continue
		}
		var config schemas.NormalizeConfig
		krm.StripServer(item)
		if _, err := decode.Strict(item, &config, report); err != nil {
			return nil, spec, err
		}
		if config.APIVersion != schemas.ConfigV1 || config.Kind != schemas.NormalizeKind {
			report.Add("wrong-api-version", item, "", "is not a config that lvrender knows",
				"write apiVersion: "+schemas.ConfigV1+" and kind: "+schemas.NormalizeKind)
		}
		if first == nil {
			first, spec = item, config.Spec
		} else if config.Spec != spec {
			report.Add("duplicate-config", item, "", "differs from "+report.Locate(first, "").Source(), "keep one, since configs never merge")
		}
	}
	return others, spec, nil
}
