package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/internal/filename"
)

// Cluster is one path that is an input of its own.
type Cluster struct {
	Name, Path string
}

// Clusters names each path by its last element, without a file's extension, and
// sorts them by name. Two paths cannot share a name, since it names their output.
//
// If paths have the same last element, as in clusters/REGION/SITE/storage, the elements
// that all end in are dropped. The name is then SITE, or REGION-SITE if sites share a name.
func Clusters(paths []string) ([]Cluster, error) {
	clusters, err := byLastElement(paths)
	if err != nil {
		return nil, err
	}
	if err = sortByName(&clusters); err != nil {
		if longer := byMoreElements(clusters); longer != nil {
			return longer, nil
		}
		return nil, err
	}
	return clusters, nil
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
		if info, err := os.Stat(path); (err != nil || !info.IsDir()) && filename.HasManifestExtension(name) {
			name = strings.TrimSuffix(name, filepath.Ext(name))
			if name == "kustomization" {
				name = filepath.Base(filepath.Dir(absolute))
			}
		}
		if strings.Trim(name, "./") == "" {
			return nil, fmt.Errorf("%s gives its cluster no name; rename it", path)
		}
		clusters = append(clusters, Cluster{name, filepath.Clean(path)})
	}
	return clusters, nil
}

// sortByName drops repeats, and fails if two paths have one name.
func sortByName(all *[]Cluster) error {
	clusters := *all
	// Case is folded, as it is in the file names of macOS.
	slices.SortFunc(clusters, func(a, b Cluster) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Path, b.Path))
	})
	clusters = slices.Compact(clusters)
	*all = clusters
	for i := 1; i < len(clusters); i++ {
		if a, b := clusters[i-1], clusters[i]; strings.EqualFold(a.Name, b.Name) {
			return fmt.Errorf("%s and %s are both the cluster %q; give each a path whose last element is its own", a.Path, b.Path, b.Name)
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
		if i > 0 && strings.EqualFold(cluster.Name, clusters[i-1].Name) && filepath.Base(cluster.Path) != filepath.Base(clusters[i-1].Path) {
			return nil
		}
		// The path was made absolute once before.
		absolute, _ := filepath.Abs(cluster.Path)
		if filename.IsKustomization(absolute) {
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

// Named is Clusters for a job that names no output after a cluster. Where last elements would clash, the paths are the names.
func Named(paths []string) []Cluster {
	clusters, err := byLastElement(paths)
	if err == nil && sortByName(&clusters) == nil {
		return clusters
	}
	clusters = nil
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		clusters = append(clusters, Cluster{Name: path, Path: path})
	}
	return clusters
}

// OutputNames returns, by the name of each cluster, the name that Clusters gives it. The two
// differ only where names are paths. It is how one directory of hardware serves every command.
func OutputNames(clusters []Cluster) map[string]string {
	names, paths := map[string]string{}, make([]string, len(clusters))
	nested := false
	for i, cluster := range clusters {
		names[cluster.Name], paths[i] = cluster.Name, cluster.Name
		nested = nested || filepath.Base(cluster.Name) != cluster.Name && cluster.Name != ""
	}
	if !nested {
		return names
	}
	// Paths that cannot be set apart keep their names.
	short, _ := Clusters(paths)
	byPath := map[string]string{}
	for _, cluster := range short {
		byPath[cluster.Path] = cluster.Name
	}
	for name := range names {
		names[name] = cmp.Or(byPath[filepath.Clean(name)], name)
	}
	return names
}
