package input

import (
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// A merge patch makes kustomize drop the keys that have no value, both the patch's and
// the object's. They are put back in a copy, so that lint sees them and no output changes.

// keepBlanks fills in Written for the items whose resources or patches have a null.
func (b *build) keepBlanks(items []*yaml.RNode, resources map[string][]origin, patches []patch) {
	if !slices.ContainsFunc(b.sources, func(s source) bool { return hasNull(s.node) }) &&
		!slices.ContainsFunc(patches, func(p patch) bool { return hasNull(p.node) }) {
		return
	}
	if b.reader.Written == nil {
		b.reader.Written = map[*yaml.Node]*yaml.RNode{}
	}
	unbuilt := unbuiltResources(items, resources)
	for _, item := range items {
		written, id := copyCollections(item.YNode()), krm.Identify(item)
		b.reader.Report.SetFile(written, b.reader.Report.Locate(item, "").File)
		origins := resources[id.String()]
		if len(origins) == 0 {
			origins = renamedTo(id, unbuilt)
		}
		for _, from := range origins {
			b.restore(written, from, false)
		}
		for _, p := range patches {
			// A patch may know an object by the name that it had at first.
			if p.appliesTo(item) || slices.ContainsFunc(origins, func(from origin) bool { return p.appliesTo(yaml.NewRNode(from.node)) }) {
				b.restorePatch(written, p)
			}
		}
		b.reader.Written[item.YNode()] = yaml.NewRNode(written)
	}
}

// unbuiltResources returns the resources whose names no item has. They were renamed or deleted.
func unbuiltResources(items []*yaml.RNode, resources map[string][]origin) (unbuilt []origin) {
	built := map[string]bool{}
	for _, item := range items {
		built[krm.Identify(item).String()] = true
	}
	for _, id := range slices.Sorted(maps.Keys(resources)) {
		if !built[id] {
			unbuilt = append(unbuilt, resources[id]...)
		}
	}
	return unbuilt
}

// renamedTo returns the resources that a renamed object may have come from: those of its
// kind whose name is the longest part of its own, as after namePrefix, or else all of its kind.
func renamedTo(id krm.ID, unbuilt []origin) (found []origin) {
	longest := 0
	for _, from := range unbuilt {
		shared := 0
		if name := krm.Text(from.node, "metadata", "name"); strings.Contains(id.Name, name) {
			shared = len(name)
		}
		switch {
		case krm.Text(from.node, "kind") != id.Kind:
		case shared > longest:
			found, longest = []origin{from}, shared
		case shared == longest:
			found = append(found, from)
		}
	}
	return found
}

func (b *build) restorePatch(written *yaml.Node, p patch) {
	if p.node.Kind != yaml.SequenceNode {
		b.restore(written, p.origin, true)
		return
	}
	for _, operation := range p.node.Content {
		steps := strings.Split(krm.Text(operation, "path"), "/")[1:]
		if len(steps) == 0 || krm.Text(operation, "op") == "test" {
			continue
		}
		_, parent := follow(written, steps[:len(steps)-1], nil)
		key, value := krm.String(pointerEscapes.Replace(steps[len(steps)-1])), &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagNull, Value: "null"}
		if at, ok := keyPositions(operation)["value"]; ok {
			key.Line, value = operation.Content[at].Line, operation.Content[at+1]
		}
		// An operation does what a merge patch of this one field would. One with no value removes or replaces it.
		if parent != nil {
			b.restore(parent, origin{p.file, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, value}}}, true)
		}
	}
}

// restore gives written the nulls of a resource or a patch, wherever the build ended with no value.
func (b *build) restore(written *yaml.Node, from origin, isPatch bool) {
	source := from.node
	if written.Kind != source.Kind {
		return
	}
	if written.Kind == yaml.SequenceNode {
		for i, item := range align(written.Content, source.Content) {
			// A patch may have replaced the list with one of other classes.
			if item != nil && krm.Text(item, "storageClassName") == krm.Text(source.Content[i], "storageClassName") {
				b.restore(item, origin{from.file, source.Content[i]}, isPatch)
			}
		}
		return
	}
	for pair := range slices.Chunk(source.Content, 2) {
		key, value := pair[0], pair[1]
		if built := krm.Get(written, key.Value); built != nil {
			b.restore(built, origin{from.file, value}, isPatch)
			continue
		}
		if value.ShortTag() != yaml.NodeTagNull {
			continue
		}
		if at, ok := keyPositions(written)[key.Value]; ok {
			written.Content = slices.Delete(written.Content, at, at+2)
		}
		// A null that is written out is how a patch deletes a field on purpose.
		if !isPatch || value.Value == "" {
			marker := krm.String(key.Value)
			b.place(marker, from.file, key.Line)
			written.Content = append(written.Content, marker, value)
		}
	}
}

func hasNull(node *yaml.Node) bool {
	return node.Tag == yaml.NodeTagNull || slices.ContainsFunc(node.Content, hasNull)
}

// copyCollections shares the scalars with the original, and with them the places of its keys.
func copyCollections(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.ScalarNode {
		return node
	}
	own := *node
	own.Content = make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		own.Content[i] = copyCollections(child)
	}
	return &own
}
