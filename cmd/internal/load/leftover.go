package load

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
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

// hasSibling reports whether the cluster's path, with another name in place of its own, is a source.
// A file beside directories, or the reverse, may be anything, so it must be seen to hold a volume, set or config.
func (c Cluster) hasSibling(name string) bool {
	elements := strings.Split(c.Paths[0], separator)
	for i, element := range slices.Backward(elements) {
		if extension, ok := strings.CutPrefix(element, c.Name); ok && (extension == "" || extension == filepath.Ext(element)) {
			return slices.ContainsFunc([]string{extension, "", ".yaml", ".yml", ".json"}, func(its string) bool {
				elements[i] = name + its
				path := strings.Join(elements, separator)
				there := !output.IsDir(path) && (holdsManifests(path) || input.IsManifest(path) && input.Exists(input.Disk{}, path))
				return there && (its == extension || holdsVolumes(input.Disk{}, path))
			})
		}
	}
	return false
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
	var others []Cluster
	for _, entry := range entries {
		name := entry.Name()
		if input.IsHidden(name) || slices.ContainsFunc(clusters, func(c Cluster) bool { return c.Name == name }) ||
			slices.ContainsFunc(clusters, func(c Cluster) bool { return c.hasSibling(name) }) {
			continue
		}
		if path := filepath.Join(dir, name); output.IsDir(path) || !shared && holdsManifests(path) {
			others = append(others, Cluster{Name: name, Entry: name})
		}
	}
	return others
}

func holdsManifests(dir string) bool {
	files, _ := Manifests(dir)
	return len(files) > 0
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
