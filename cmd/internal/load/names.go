package load

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
)

// name makes a cluster of each path, sorted by name. A cluster is called by the last element of its path, without a file's extension.
//
// If paths have the same last element, as in clusters/REGION/SITE/storage, each Name is the path. Entry then drops the elements
// that all end in, and is SITE, or REGION-SITE if sites share a name. The error says why not even that sets them apart.
func name(paths []string) ([]Cluster, error) {
	short, err := byLastElement(paths)
	if err == nil {
		if err = sortByName(&short); err == nil {
			return short, nil
		}
	}
	entries := map[string]string{}
	for _, cluster := range byMoreElements(short) {
		entries[cluster.Paths[0]], err = cluster.Name, nil
	}
	var clusters []Cluster
	for _, path := range schemas.Sorted(paths) {
		clusters = append(clusters, Cluster{Name: path, Entry: cmp.Or(entries[filepath.Clean(path)], path), Paths: []string{path}})
	}
	return clusters, err
}

// byEntry is name for clusters that are called as their output directories are.
func byEntry(paths []string) ([]Cluster, error) {
	clusters, err := name(paths)
	if err != nil {
		return nil, err
	}
	for i, cluster := range clusters {
		clusters[i].Name, clusters[i].Paths[0] = cluster.Entry, filepath.Clean(cluster.Paths[0])
	}
	return clusters, sortByName(&clusters)
}

func byLastElement(paths []string) (clusters []Cluster, err error) {
	for _, path := range paths {
		if path == "-" {
			return nil, errors.New("--each cannot read stdin; give a file or directory per cluster")
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(absolute)
		if info, err := os.Stat(path); (err != nil || !info.IsDir()) && input.HasManifestExtension(name) {
			name = strings.TrimSuffix(name, filepath.Ext(name))
			if name == "kustomization" {
				name = filepath.Base(filepath.Dir(absolute))
			}
		}
		if strings.Trim(name, "./") == "" {
			return nil, fmt.Errorf("%s gives its cluster no name; rename it", path)
		}
		clusters = append(clusters, Cluster{Name: name, Entry: name, Paths: []string{filepath.Clean(path)}})
	}
	return clusters, nil
}

// sortByName drops repeats, and fails if two paths have one name.
func sortByName(all *[]Cluster) error {
	clusters := *all
	// Case is folded, as it is in the file names of macOS.
	slices.SortFunc(clusters, func(a, b Cluster) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Paths[0], b.Paths[0]))
	})
	clusters = slices.CompactFunc(clusters, func(a, b Cluster) bool { return a.Paths[0] == b.Paths[0] })
	*all = clusters
	for i := 1; i < len(clusters); i++ {
		if a, b := clusters[i-1], clusters[i]; strings.EqualFold(a.Name, b.Name) {
			return fmt.Errorf("%s and %s are both the cluster %q; give each a path whose last element is its own", a.Paths[0], b.Paths[0], b.Name)
		}
	}
	return nil
}

// byMoreElements returns the shortest names that set the sorted clusters apart, or nil.
func byMoreElements(clusters []Cluster) []Cluster {
	// Each list starts with the name, and goes up through the directories.
	elements := make([][]string, len(clusters))
	longest := 0
	for i, cluster := range clusters {
		// east.yaml beside east, or East, is more likely a mistake than a layout.
		if i > 0 && strings.EqualFold(cluster.Name, clusters[i-1].Name) && filepath.Base(cluster.Paths[0]) != filepath.Base(clusters[i-1].Paths[0]) {
			return nil
		}
		// The path was made absolute once before.
		absolute, _ := filepath.Abs(cluster.Paths[0])
		if input.IsKustomization(absolute) {
			absolute = filepath.Dir(absolute)
		}
		elements[i] = append(strings.FieldsFunc(filepath.Dir(absolute), func(r rune) bool { return r == filepath.Separator }), cluster.Name)
		slices.Reverse(elements[i])
		longest = max(longest, len(elements[i]))
	}
	shared := 0
	for !slices.ContainsFunc(elements, func(own []string) bool { return shared >= len(own)-1 || own[shared] != elements[0][shared] }) {
		shared++
	}
	for end := shared + 1; end <= longest; end++ {
		named := slices.Clone(clusters)
		for i, own := range elements {
			name := slices.Clone(own[shared:min(end, len(own))])
			slices.Reverse(name)
			named[i].Name = strings.Join(name, "-")
		}
		if sortByName(&named) == nil {
			return named
		}
	}
	return nil
}
