package input

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// expanded returns a copy of a measured node with its aliases and merge keys resolved.
func expanded(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return expanded(node.Alias)
	}
	flat := *node
	flat.Anchor, flat.Content = "", make([]*yaml.Node, 0, len(node.Content))
	var merged []*yaml.Node
	for i := 0; i < len(node.Content); i++ {
		if node.Kind == yaml.MappingNode && i%2 == 0 && node.Content[i].ShortTag() == yaml.MergeTag {
			sources := []*yaml.Node{expanded(node.Content[i+1])}
			if sources[0].Kind == yaml.SequenceNode {
				sources = sources[0].Content
			}
			if !slices.ContainsFunc(sources, func(source *yaml.Node) bool { return source.Kind != yaml.MappingNode }) {
				merged, i = append(merged, sources...), i+1
				continue
			}
		}
		flat.Content = append(flat.Content, expanded(node.Content[i]))
	}
	if len(merged) == 0 {
		return &flat
	}
	// A mapping's own keys win over merged ones, and earlier sources over later.
	taken := map[string]bool{}
	for i := 0; i < len(flat.Content); i += 2 {
		taken[flat.Content[i].Value] = true
	}
	for _, source := range merged {
		for i := 0; i < len(source.Content); i += 2 {
			if !taken[source.Content[i].Value] {
				flat.Content = append(flat.Content, source.Content[i:i+2]...)
			}
		}
		for i := 0; i < len(source.Content); i += 2 {
			taken[source.Content[i].Value] = true
		}
	}
	return &flat
}

func hasComplexKey(node *yaml.Node) bool {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind != yaml.ScalarNode || hasComplexKey(child) {
			return true
		}
	}
	return false
}

// objects returns the objects of a document, out of their List wrappers.
func objects(document *yaml.Node, file string, report *finding.Report) []*yaml.RNode {
	if document.ShortTag() == yaml.NodeTagNull {
		return nil
	}
	object := yaml.NewRNode(document)
	if file != "" {
		report.SetFile(document, file)
	}
	members, isList := listMembers(document)
	if !isList {
		(&keyCheck{object: object, report: report, combine: true}).walk(document)
		return []*yaml.RNode{object}
	}
	if document.Kind == yaml.MappingNode {
		(&keyCheck{object: object, report: report}).mapping(&krm.Spot{Node: document})
		for pair := range slices.Chunk(document.Content, 2) {
			if key := pair[0].Value; !slices.Contains([]string{"apiVersion", "kind", "metadata", "items", "functionConfig", "results"}, key) && len(members) == 0 {
				report.Add("unknown-field", object, key, "unknown field, in a List with no items", "did you mean items?")
			}
		}
	}
	var items []*yaml.RNode
	for _, member := range members {
		items = append(items, objects(member, file, report)...)
	}
	return items
}

func listMembers(node *yaml.Node) (members []*yaml.Node, isList bool) {
	if node.Kind == yaml.SequenceNode {
		return node.Content, len(node.Content) == 0 || krm.Get(node.Content[0], "kind") != nil
	}
	kind, isList := strings.CutSuffix(krm.Text(node, "kind"), "List")
	items := krm.Get(node, "items")
	if !isList || items == nil || items.Kind != yaml.SequenceNode {
		// An empty List may have no items, but so has an object of a kind such as AllowList.
		return nil, isList && items == nil && krm.Text(node, "metadata", "name") == ""
	}
	members = slices.Clone(items.Content)
	if config := krm.Get(node, "functionConfig"); kind == "Resource" && config != nil {
		members = append(members, config)
	}
	for _, member := range members {
		// The API server's typed lists give the kind once, for all of their items.
		if kind != "" && kind != "Resource" && member.Kind == yaml.MappingNode && krm.Get(member, "kind") == nil {
			krm.Set(member, krm.String(kind), "kind")
			krm.Set(member, krm.String(krm.Text(node, "apiVersion")), "apiVersion")
		}
	}
	return members, true
}
