package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
)

// byEntry makes a cluster of each path, sorted by name, and calls it as its output directory is called.
func byEntry(paths []string) ([]Cluster, error) {
	entries, _, err := entriesOf(paths)
	return named(entries), err
}

// byPath is byEntry for clusters that have no output to name. Where the last elements do not set them apart, each is called by its path.
func byPath(paths []string) (clusters []Cluster) {
	entries, short, _ := entriesOf(paths)
	if short {
		return named(entries)
	}
	for _, path := range schemas.Sorted(paths) {
		clusters = append(clusters, Cluster{Name: path, Entry: cmp.Or(entries[filepath.Clean(path)], path), Paths: []string{path}})
	}
	return clusters
}

func named(entries map[string]string) (clusters []Cluster) {
	for path, entry := range entries {
		clusters = append(clusters, Cluster{Name: entry, Entry: entry, Paths: []string{path}})
	}
	slices.SortFunc(clusters, byName)
	return clusters
}

func byName(a, b Cluster) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }

// entriesOf names each clean path by its last element, and then short is set. If two have the same, as in clusters/REGION/SITE/storage,
// it drops the elements that all end in, and takes as few of the rest as set them apart: SITE, or REGION-SITE if sites share a name.
func entriesOf(given []string) (_ map[string]string, short bool, clash error) {
	elements, longest := map[string][]string{}, 1
	for _, path := range given {
		own, err := elementsOf(path)
		if err != nil {
			return nil, false, err
		}
		elements[filepath.Clean(path)], longest = own, max(longest, len(own))
	}
	paths := slices.Sorted(maps.Keys(elements))
	for dropped, count := 0, 1; dropped+count <= longest; {
		// Case is folded in taken, as it is in the file names of macOS.
		entries, taken := map[string]string{}, map[string]string{}
		for _, path := range paths {
			end := max(1, len(elements[path])-dropped)
			entry := strings.Join(elements[path][max(0, end-count):end], "-")
			if other := taken[strings.ToLower(entry)]; other != "" {
				clash = fmt.Errorf("%s and %s are both the cluster %q; give each a path whose last element is its own", other, path, entry)
				// east.yaml beside east, or East, is more likely a mistake than a layout.
				if dropped+count == 1 && filepath.Base(other) != filepath.Base(path) {
					return nil, false, clash
				}
			}
			entries[path], taken[strings.ToLower(entry)] = entry, path
		}
		switch allSame := len(slices.Compact(slices.Collect(maps.Values(entries)))) == 1; {
		case len(taken) == len(paths):
			return entries, clash == nil, nil
		case allSame && count == 1:
			dropped++
		default:
			count++
		}
	}
	return nil, false, clash
}

// elementsOf returns those of the absolute path. A manifest's name loses its extension, and a kustomization stands for its directory.
func elementsOf(path string) ([]string, error) {
	if path == "-" {
		return nil, errors.New("--each cannot read stdin; give a file or directory per cluster")
	}
	absolute, err := filepath.Abs(path)
	if input.HasManifestExtension(absolute) && !input.IsDir(input.Disk{}, path) {
		absolute = strings.TrimSuffix(strings.TrimSuffix(absolute, filepath.Ext(absolute)), separator+"kustomization")
	}
	elements := strings.Split(strings.TrimPrefix(absolute, separator), separator)
	if err == nil && strings.Trim(elements[len(elements)-1], ".") == "" {
		err = fmt.Errorf("%s gives its cluster no name; rename it", path)
	}
	return elements, err
}
