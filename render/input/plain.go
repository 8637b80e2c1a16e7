package input

import (
	"path/filepath"
	"reflect"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// A kustomization that only lists files, as rendered output does, needs no
// krusty, whose time grows with the square of the number of objects.

// plainFiles returns the kustomization's resources if they are all that it has,
// and all are files that kustomize would agree to load.
func (b *build) plainFiles(k types.Kustomization) (paths []string, plain bool) {
	rest := k
	rest.TypeMeta, rest.MetaData, rest.Resources, rest.Transformers = types.TypeMeta{}, nil, nil, nil
	if !reflect.DeepEqual(rest, types.Kustomization{}) || len(k.EnforceFields()) > 0 {
		return nil, false
	}
	dir := filepath.Dir(b.path)
	root := b.dir + string(filepath.Separator)
	for _, resource := range k.Resources {
		path := filepath.Join(dir, resource)
		if mode, err := b.reader.files.Stat(path); err != nil || !mode.IsRegular() || filepath.IsAbs(resource) || !strings.HasPrefix(b.reader.files.Real(path), root) {
			return nil, false
		}
		paths = append(paths, path)
	}
	return paths, true
}

func (b *build) readPlain(paths []string) []*yaml.RNode {
	var files []file
	for _, path := range paths {
		if data, ok := b.reader.loadForBuild(path, path); ok {
			files = append(files, file{path, data})
		}
	}
	items := b.reader.parse(files, b.reader.Report)
	for _, item := range items {
		// kustomize makes a string of every annotation before a function sees it.
		if annotations := krm.Get(item.YNode(), "metadata", "annotations"); annotations != nil && annotations.Kind == yaml.MappingNode {
			for _, node := range annotations.Content {
				if node.Kind == yaml.ScalarNode {
					node.Tag = yaml.NodeTagString
				}
			}
		}
	}
	return items
}
