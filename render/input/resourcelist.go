package input

import (
	"io"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// ReadResourceList reads what a KRM function gets on stdin. config is the
// functionConfig, or nil; it is not among the items unless the runner put it there.
func ReadResourceList(source io.Reader) (in *Input, config *yaml.RNode) {
	r := newReader(Disk{}, Options{})
	var documents []*yaml.Node
	if data, ok := r.take(stdinName, source); ok {
		r.documents([]file{{stdinName, data}}, r.Report, func(_ string, document *yaml.Node) { documents = append(documents, document) })
	}
	if r.Report.Err() != nil {
		return r.Input, nil
	}
	if len(documents) != 1 || krm.Text(documents[0], "kind") != "ResourceList" {
		r.fail("not-an-object", stdinName, "is not the ResourceList that a KRM function takes", `to render plain manifests, run "lvrender render -"`)
		return r.Input, nil
	}
	if items := krm.Get(documents[0], "items"); items != nil && items.Kind != yaml.SequenceNode {
		r.fail("not-an-object", stdinName, "the items of the ResourceList are not a list", `start each item with "- "`)
	} else if items != nil {
		for _, item := range items.Content {
			r.Items = append(r.Items, objects(item, "", r.Report)...)
		}
	}
	node := krm.Get(documents[0], "functionConfig")
	// Given no config, some runners send an empty mapping or an empty ConfigMap.
	data := krm.Get(node, "data")
	if node == nil || node.Kind == yaml.MappingNode && len(node.Content) == 0 || krm.Text(node, "kind") == "ConfigMap" && (data == nil || len(data.Content) == 0) {
		return r.Input, nil
	}
	configs := objects(node, "", r.Report)
	if len(configs) != 1 || !isOwnConfig(configs[0]) {
		r.Report.Add("wrong-api-version", yaml.NewRNode(node), "", "is the functionConfig, but not one of lvrender's",
			"write apiVersion: "+schemas.ConfigV1+" and kind: "+schemas.ConfigKind)
		return r.Input, nil
	}
	return r.Input, configs[0]
}

// isOwnConfig also takes a near miss, which the decode stage explains.
func isOwnConfig(object *yaml.RNode) bool {
	id := krm.Identify(object)
	return id.Group == schemas.ConfigGroup || id.Kind == schemas.ConfigKind && finding.Closest(id.Group, []string{schemas.ConfigGroup}) != ""
}
