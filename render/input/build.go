package input

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// build is one kustomization, and the file system through which krusty reads it.
// Every file is held to the limits first, since kustomize has none.
type build struct {
	// FileSystem supplies the methods that no build calls.
	filesys.FileSystem
	reader *reader
	// path is the kustomization's file, dir its real directory, and function the kind that the caller stands in for.
	path, dir, function string
	// virtual replaces or adds files, and cache keeps those that were checked.
	virtual, cache map[string][]byte
	// kustomizationDirs has the directory that each kustomization file serves. Behind a link, the file may have any name.
	kustomizationDirs map[string]string
	// findings is of files that may not be manifests at all, so not all of it counts.
	findings *finding.Report
	// sources is the documents of the files, in the order in which they were read.
	sources  []source
	reported map[string]bool
	refused  bool
	isolation
	// mayBeLocal is set once a file may mark an object local-config.
	mayBeLocal bool
}

func newBuild(r *reader, path string) *build {
	return &build{
		FileSystem: filesys.MakeFsInMemory(), reader: r, path: path, dir: r.files.Real(filepath.Dir(path)), function: r.options.Function,
		virtual: map[string][]byte{}, cache: map[string][]byte{}, kustomizationDirs: map[string]string{},
		findings: &finding.Report{}, reported: map[string]bool{},
	}
}

// A function sees objects that are marked local-config, which krusty drops from
// its result. The mark is hidden under another key for that moment.
const (
	hiddenMark = "lvrender.dev/local-config"
	hideMarks  = `{"apiVersion": "builtin", "kind": "PatchTransformer", "metadata": {"name": "lvrender-hide-local-config"},
		"target": {"annotationSelector": "config.kubernetes.io/local-config"},
		"patch": "[{\"op\": \"move\", \"from\": \"/metadata/annotations/config.kubernetes.io~1local-config\", \"path\": \"/metadata/annotations/lvrender.dev~1local-config\"}]"}`
	// hideMarksFile holds that transformer if any file needs it, which is known by the time krusty
	// reads this one. Setting it up would take a tenth of a small overlay's time.
	hideMarksFile = "lvrender-hide-local-config.yaml"
)

// run builds k in place of the kustomization's file, with steps as its transformers.
func (b *build) run(k types.Kustomization, steps []*yaml.RNode) (items []*yaml.RNode, err error) {
	k.Transformers = nil
	for _, step := range steps {
		text, err := krm.JSON(step.YNode())
		if err != nil {
			return nil, err
		}
		k.Transformers = append(k.Transformers, string(text))
	}
	// A step's own files are read later, and buildMetadata would name the file in the output.
	if len(steps) > 0 || len(k.BuildMetadata) > 0 || len(b.virtual) > 0 {
		k.Transformers = append(k.Transformers, hideMarks)
	} else {
		k.Transformers, b.virtual[filepath.Join(b.dir, hideMarksFile)] = []string{hideMarksFile}, []byte(hideMarks)
	}
	if b.virtual[filepath.Join(b.dir, filepath.Base(b.path))], err = json.Marshal(k); err != nil {
		return nil, err
	}
	// The default options allow builtin plugins only.
	options := krusty.MakeDefaultOptions()
	if k.SortOptions != nil {
		// With any other value, krusty logs a warning about a flag that lvrender does not have.
		options.Reorder = krusty.ReorderOptionUnspecified
	}
	var resources resmap.ResMap
	b.isolated(func() { resources, err = kustomize(b, b.dir, options) })
	if err != nil {
		return nil, err
	}
	for _, resource := range resources.Resources() {
		node := expanded(resource.YNode())
		if mark := krm.Get(node, "metadata", "annotations", hiddenMark); mark != nil {
			krm.Set(node, mark, "metadata", "annotations", schemas.LocalConfigAnnotation)
			krm.Delete(node, "metadata", "annotations", hiddenMark)
		}
		items = append(items, yaml.NewRNode(node))
	}
	return items, nil
}

// kustomize runs krusty. It must be called through isolated.
func kustomize(files filesys.FileSystem, dir string, options *krusty.Options) (resources resmap.ResMap, err error) {
	defer func() {
		// kustomize panics on some malformed objects, such as one whose annotations are a list.
		if failure := recover(); failure != nil {
			resources, err = nil, fmt.Errorf("kustomize failed: %v", failure)
		}
	}()
	return krusty.MakeKustomizer(options).Run(files, dir)
}
