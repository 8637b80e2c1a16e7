package input

import (
	"bytes"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// kustomize leaves these on the items that it hands to a function, as notes of what it has yet to do.
var pendingMarks = []string{"internal.config.kubernetes.io/previousNames", "internal.config.kubernetes.io/needsHashSuffix"}

// placeMark finds an item again in the result of a build.
const placeMark = "lvrender.dev/item"

// ResolveReferences gives the items the names that they will have in the end.
// kustomize adds a generator's name suffix, and updates the references to moved
// or renamed objects, only after every function has run. A function that hashes
// must see the outcome, and must then call undo, or kustomize would rename twice.
//
// It changes nothing unless the items come from a build that is under way.
func (in *Input) ResolveReferences() (undo func()) {
	var edits edits
	if slices.ContainsFunc(in.Items, func(item *yaml.RNode) bool {
		return slices.ContainsFunc(pendingMarks, func(mark string) bool { return krm.Annotation(item, mark) != "" })
	}) {
		// If this fails, so will the real build, and with the better message.
		finished, _ := finishBuild(in.Items)
		for _, object := range finished {
			if i, err := strconv.Atoi(krm.Annotation(object, placeMark)); err == nil {
				krm.Delete(object.YNode(), "metadata", "annotations")
				edits.adopt(in.Items[i].YNode(), object.YNode())
			}
		}
	}
	return func() {
		for _, revert := range edits {
			revert()
		}
	}
}

// finishBuild has kustomize take its last steps on copies of the items.
func finishBuild(items []*yaml.RNode) ([]*yaml.RNode, error) {
	var documents [][]byte
	for i, item := range items {
		if krm.LocalConfig(item) || isOwnConfig(item) {
			continue
		}
		own := yaml.CopyYNode(item.YNode())
		krm.Set(own, krm.String(strconv.Itoa(i)), "metadata", "annotations", placeMark)
		text, err := krm.JSON(own)
		if err != nil {
			return nil, err
		}
		documents = append(documents, text)
	}
	files := filesys.MakeFsInMemory()
	for name, text := range map[string][]byte{
		"/kustomization.yaml": []byte("resources: [items.yaml]"),
		"/items.yaml":         append([]byte("---\n"), bytes.Join(documents, []byte("\n---\n"))...),
	} {
		if err := files.WriteFile(name, text); err != nil {
			return nil, err
		}
	}
	var resources resmap.ResMap
	var err error
	new(isolation).isolated(func() { resources, err = kustomize(files, "/", krusty.MakeDefaultOptions()) })
	if err != nil {
		return nil, err
	}
	return resources.ToRNodeSlice(), nil
}

// edits holds a function for each change made, which takes it back.
type edits []func()

// adopt copies into node the strings that final has changed or added.
func (e *edits) adopt(node, final *yaml.Node) {
	switch {
	case node.Kind != final.Kind:
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(final.Content, 2) {
			if key, value := pair[0].Value, pair[1]; krm.Get(node, key) != nil {
				e.adopt(krm.Get(node, key), value)
			} else if value.ShortTag() == yaml.NodeTagString {
				krm.Set(node, krm.String(value.Value), key)
				*e = append(*e, func() { krm.Delete(node, key) })
			}
		}
	case node.Kind == yaml.SequenceNode && len(node.Content) == len(final.Content):
		for i, item := range node.Content {
			e.adopt(item, final.Content[i])
		}
	case node.ShortTag() == yaml.NodeTagString && final.ShortTag() == yaml.NodeTagString && node.Value != final.Value:
		was := node.Value
		node.Value = final.Value
		*e = append(*e, func() { node.Value = was })
	}
}
