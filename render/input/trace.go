package input

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// origin is a document, or a part of one, and the file that findings name for it.
type origin struct {
	file string
	node *yaml.Node
}

// source is a document that a build read.
type source struct {
	origin
	// path is the file's real path. dir is set for a kustomization, whose own paths lead from there.
	path, dir string
}

// trace gives built objects the files and lines of the resources and patches that they
// came from, as far as their text survives. One that was renamed gets the kustomization's file.
func (b *build) trace(items, steps []*yaml.RNode) {
	patches, patchFiles := b.patches(steps)
	resources := map[string][]origin{}
	for _, s := range b.sources {
		if id := krm.Identify(yaml.NewRNode(s.node)).String(); !patchFiles[s.path] {
			resources[id] = append(resources[id], s.origin)
		}
	}
	for _, item := range items {
		root := item.YNode()
		setLines(root, 0)
		b.reader.Report.SetFile(root, b.path)
		for _, from := range resources[krm.Identify(item).String()] {
			if root.Line == 0 {
				root.Line = from.node.Line
				b.reader.Report.SetFile(root, from.file)
			}
			b.graft(root, from)
			b.reportRepeatedKeys(from.file)
		}
		for _, p := range patches {
			b.blame(item, p)
		}
		if root.Line > 0 {
			b.blameTheRest(root, "")
		}
		(&keyCheck{object: item, report: &finding.Report{}}).walk(root)
	}
	b.keepBlanks(items, resources, patches)
}

// reportRepeatedKeys passes on those of a file that has proved to be a manifest.
// kustomize keeps one of the values, or both, without a word.
func (b *build) reportRepeatedKeys(file string) {
	if b.reported[file] {
		return
	}
	b.reported[file] = true
	for _, f := range b.findings.Findings() {
		if f.Rule == "duplicate-key" && f.File == file {
			b.reader.Report.Append(f)
		}
	}
}

func setLines(node *yaml.Node, line int) {
	node.Line = line
	for _, child := range node.Content {
		setLines(child, line)
	}
}

// place puts a marker, which is a field's key or a list's item, at a line of a file.
func (b *build) place(marker *yaml.Node, file string, line int) {
	marker.Line = line
	b.reader.Report.SetFile(marker, file)
}

// graft copies places onto the nodes that match. A later call, being for a patch, wins.
func (b *build) graft(built *yaml.Node, from origin) {
	mark := func(marker, value, sourceMarker, sourceValue *yaml.Node) {
		if value.Kind == sourceValue.Kind && value.Value == sourceValue.Value {
			b.place(marker, from.file, sourceMarker.Line)
			b.graft(value, origin{from.file, sourceValue})
		}
	}
	switch source := from.node; {
	case built.Kind != source.Kind:
	case built.Kind == yaml.SequenceNode:
		for i, item := range align(built.Content, source.Content) {
			if item != nil {
				mark(item, item, source.Content[i], source.Content[i])
			}
		}
	case built.Kind == yaml.MappingNode:
		at := keyPositions(source)
		for pair := range slices.Chunk(built.Content, 2) {
			if i, ok := at[pair[0].Value]; ok {
				mark(pair[0], pair[1], source.Content[i], source.Content[i+1])
			}
		}
	}
}

// align returns for each item of a source's list the built item that came from it, or
// nil. A patch may have moved it, by adding or removing an item before it.
func align(built, source []*yaml.Node) []*yaml.Node {
	found, taken := make([]*yaml.Node, len(source)), make([]bool, len(built))
	// A search of the whole list, for each item, would be slow in one of thousands.
	const reach = 50
	for _, whole := range []bool{true, false} {
		for i, item := range source {
			best, most := -1, 0
			for step := 0; found[i] == nil && step <= 2*reach; step++ {
				// The nearest come first: i, i+1, i-1, i+2 and so on.
				j := i + (step+1)/2*(step%2*2-1)
				if j < 0 || j >= len(built) || taken[j] {
					continue
				}
				shared, all := likeness(built[j], item)
				if shared > most && (!whole || shared == all) {
					best, most = j, shared
				}
				if shared == all {
					break
				}
			}
			if best >= 0 {
				found[i], taken[best] = built[best], true
			}
		}
	}
	return found
}

// likeness counts the nodes of source that built has in the same place, and all of them.
func likeness(built, source *yaml.Node) (shared, all int) {
	if built != nil && built.Kind == source.Kind && built.Value == source.Value {
		shared = 1
	}
	all = 1
	for i, child := range source.Content {
		var other *yaml.Node
		switch {
		case source.Kind == yaml.MappingNode && i%2 == 0:
			continue
		case shared == 0:
		case source.Kind == yaml.MappingNode:
			other = krm.Get(built, source.Content[i-1].Value)
		case i < len(built.Content):
			other = built.Content[i]
		}
		childShared, childAll := likeness(other, child)
		shared, all = shared+childShared, all+childAll
	}
	return shared, all
}
