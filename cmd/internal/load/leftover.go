package load

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// WithLeftOvers returns the request's clusters, and with no paths those that have output and no source any more.
func (r Request) WithLeftOvers() ([]Cluster, error) {
	clusters, err := r.Clusters()
	if err != nil || !r.Each {
		return clusters, err
	}
	clusters = append(clusters, leftOver(r.Options.OutputDir, clusters)...)
	slices.SortStableFunc(clusters, byName)
	return clusters, nil
}

// sibling returns the cluster's path with another name in place of its own, or "".
func (c Cluster) sibling(name string) string {
	elements := strings.Split(c.Paths[0], separator)
	for i, element := range slices.Backward(elements) {
		if extension, ok := strings.CutPrefix(element, c.Name); ok && (extension == "" || extension == filepath.Ext(element)) {
			elements[i] = name + extension
			return strings.Join(elements, separator)
		}
	}
	return ""
}

// isSource reports whether a path is no output, and has a resource or a config.
func isSource(path string) bool {
	return path != "" && !output.IsDir(path) && slices.ContainsFunc(input.Read([]string{path}, input.Options{Function: schemas.ConfigKind}).Items, func(item *yaml.RNode) bool {
		return krm.Identify(item).Group == schemas.StorageGroup || isConfig(item)
	})
}

// leftOver returns, with no path, the directories of manifests in dir whose source is neither given nor beside one that is.
func leftOver(dir string, clusters []Cluster) []Cluster {
	// A directory that cannot be read fails each cluster's own check.
	entries, _ := os.ReadDir(dir)
	// An ApplicationSet syncs any directory here, also one that lvrender did not write. Only sources may lie beside the output.
	root, _ := filepath.Abs(dir)
	shared := slices.ContainsFunc(clusters, func(cluster Cluster) bool {
		source, _ := filepath.Abs(cluster.Paths[0])
		return input.Within(root, source)
	})
	return slices.Concat(krm.Each(entries, func(entry fs.DirEntry) []Cluster {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if input.IsHidden(name) || slices.ContainsFunc(clusters, func(c Cluster) bool { return c.Name == name }) || !isSynced(path, shared) {
			return nil
		}
		var siblings []string
		for _, c := range clusters {
			siblings = append(siblings, c.sibling(name))
		}
		if slices.ContainsFunc(schemas.Sorted(siblings), isSource) {
			return nil
		}
		return []Cluster{{Name: name, Entry: name}}
	})...)
}

// isSynced reports whether a directory is output, or has other manifests. Among sources it must have a generated object.
func isSynced(dir string, amongSources bool) bool {
	if output.IsDir(dir) {
		return true
	}
	files, _ := Manifests(dir)
	for _, text := range files {
		if !amongSources || bytes.Contains(text, []byte(schemas.SpecHashAnnotation)) {
			return true
		}
	}
	return false
}

// Manifests reads the manifests in and below dir, but for other output directories. A missing dir has none.
func Manifests(dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	if !input.Exists(input.Disk{}, dir) {
		return files, nil
	}
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (hidden || output.IsDir(filepath.Join(dir, name))):
			err = fs.SkipDir
		case !entry.IsDir() && !hidden && input.IsManifest(entry.Name()):
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	return files, nil
}
