package input

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// patch is a merge patch, or the list of a JSON patch's operations.
type patch struct {
	origin
	// target is nil for a merge patch that names its own object. kind and name are the target's, as kustomize matches them.
	target     *types.Selector
	kind, name *regexp.Regexp
}

// patches returns those that a build has applied, with an overlay's after its base's, and the real paths of their files.
func (b *build) patches(steps []*yaml.RNode) (all []patch, files map[string]bool) {
	files = map[string]bool{}
	byPath := map[string][]origin{}
	for _, s := range b.sources {
		byPath[s.path] = append(byPath[s.path], s.origin)
	}
	add := func(file, dir string, entry *yaml.Node) {
		var documents []origin
		for _, text := range patchTexts(entry) {
			if strings.ContainsAny(text.Value, "\n{[") {
				documents = append(documents, inline(file, text)...)
			} else {
				path := b.reader.files.Real(filepath.Join(dir, text.Value))
				documents, files[path] = append(documents, byPath[path]...), true
			}
		}
		all = append(all, targeted(documents, krm.Get(entry, "target"))...)
	}
	for _, s := range slices.Backward(b.sources) {
		if isPatchConfig(s.node) {
			add(s.file, filepath.Dir(s.path), s.node)
		}
		for _, field := range []string{"patchesStrategicMerge", "patches", "patchesJson6902"} {
			if entries := krm.Get(s.node, field); s.dir != "" && entries != nil {
				for _, entry := range entries.Content {
					add(s.file, s.dir, entry)
				}
			}
		}
	}
	for _, step := range steps {
		if isPatchConfig(step.YNode()) {
			add(b.reader.Report.Locate(step, "").File, b.dir, step.YNode())
		}
	}
	return all, files
}

func isPatchConfig(node *yaml.Node) bool {
	return krm.Text(node, "apiVersion") == "builtin" && strings.HasPrefix(krm.Text(node, "kind"), "Patch")
}

// patchTexts returns the nodes of an entry or a transformer's config that hold a patch, or the path of one.
func patchTexts(entry *yaml.Node) (texts []*yaml.Node) {
	if entry.Kind == yaml.ScalarNode {
		return []*yaml.Node{entry}
	}
	for _, key := range []string{"path", "paths", "patch", "patches", "jsonOp"} {
		if value := krm.Get(entry, key); value != nil && value.Kind == yaml.ScalarNode {
			texts = append(texts, value)
		} else if value != nil {
			texts = append(texts, value.Content...)
		}
	}
	return texts
}

// inline parses a patch that is held as text, which the screening has held to the limits.
func inline(file string, text *yaml.Node) (documents []origin) {
	nodes, _ := yamlDocuments([]byte(text.Value), text.Line)
	for _, node := range nodes {
		// Only in a literal block is a line of the text a line of the file.
		if text.Style&yaml.LiteralStyle == 0 {
			setLines(node, text.Line)
		}
		documents = append(documents, origin{file, node})
	}
	return documents
}

func targeted(documents []origin, target *yaml.Node) (patches []patch) {
	var p patch
	if target != nil {
		var kindErr, nameErr error
		if p.target = new(types.Selector); krm.Decode(target, p.target) != nil {
			return nil
		}
		p.kind, kindErr = anchored(p.target.Kind)
		if p.name, nameErr = anchored(p.target.Name); kindErr != nil || nameErr != nil {
			return nil
		}
	}
	for _, p.origin = range documents {
		patches = append(patches, p)
	}
	return patches
}

// anchored compiles a part of a target. An empty one matches all.
func anchored(pattern string) (*regexp.Regexp, error) {
	if pattern != "" {
		pattern = "^(?:" + pattern + ")$"
	}
	return regexp.Compile(pattern)
}

func (p patch) appliesTo(item *yaml.RNode) bool {
	id := krm.Identify(item)
	if p.target == nil {
		return krm.Text(p.node, "kind") == id.Kind && krm.Text(p.node, "metadata", "name") == id.Name
	}
	if !p.kind.MatchString(id.Kind) || !p.name.MatchString(id.Name) {
		return false
	}
	labelled, _ := item.MatchesLabelSelector(p.target.LabelSelector)
	annotated, _ := item.MatchesAnnotationSelector(p.target.AnnotationSelector)
	return labelled && annotated
}
