package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// pairDirectories matches the clusters of two directories, or of two patterns, by name.
func pairDirectories(before, after, config string) ([]Cluster, error) {
	var listed [2][]Cluster
	for i, dir := range []string{before, after} {
		var err error
		switch {
		case dir == os.DevNull:
		case isPattern(dir) && !input.Exists(input.Disk{}, dir):
			listed[i], err = matchesOf(filepath.Clean(dir), config)
		default:
			listed[i], err = clustersIn(input.Disk{}, dir, config)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(listed[0])+len(listed[1]) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a cluster; give each a directory or a file per cluster", before, after)
	}
	// One side may be what "render --each" wrote from the other, under names of its own.
	paired := pair(listed[0], listed[1])
	if byOutput := pair(asRendered(listed[0]), asRendered(listed[1])); len(byOutput) < len(paired) {
		return byOutput, nil
	}
	return paired, nil
}

// asRendered names the clusters as a render does, if it can.
func asRendered(clusters []Cluster) []Cluster {
	paths := make([]string, len(clusters))
	for i, cluster := range clusters {
		paths[i] = cluster.Paths[0]
	}
	if named, err := byEntry(paths); err == nil {
		return named
	}
	return clusters
}

// suggestPattern adds to the advice for a directory that was taken as one cluster of a fleet, and may hold several.
func suggestPattern(err error, path string) error {
	findings, _ := errors.AsType[finding.List](err)
	for i, f := range findings {
		if f.Rule == "duplicate-object" || f.Rule == "duplicate-config" {
			findings[i].Remedy += "; if " + path + " holds several clusters, give a quoted pattern that matches each one, such as 'clusters/*/*/storage'"
		}
	}
	return err
}

func pair(before, after []Cluster) (paired []Cluster) {
	both := map[string]Cluster{}
	for _, c := range before {
		both[c.Name] = Cluster{earlier: c.Paths}
	}
	for _, c := range after {
		both[c.Name] = Cluster{earlier: both[c.Name].earlier, Paths: c.Paths}
	}
	names := slices.Sorted(maps.Keys(both))
	// A name such as REGION/SITE finds its hardware as that path would.
	var entries map[string]string
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "/") }) {
		entries, _, _ = entriesOf(names)
	}
	for _, name := range names {
		paired = append(paired, Cluster{Name: name, Entry: cmp.Or(entries[name], name), earlier: both[name].earlier, Paths: both[name].Paths})
	}
	return paired
}

// matchesOf names each match of a pattern by the elements that the wildcards stand for, such as REGION/SITE.
func matchesOf(pattern, config string) (clusters []Cluster, _ error) {
	elements := strings.Split(pattern, separator)
	for _, path := range clustersMatching(input.Disk{}, pattern) {
		var name []string
		for i, element := range strings.Split(path, separator) {
			if element != elements[i] {
				name = append(name, element)
			}
		}
		if !isConfigFile(path, config) {
			clusters = append(clusters, Cluster{Name: strings.Join(name, "/"), Paths: []string{path}})
		}
	}
	if len(clusters) == 0 {
		return nil, fmt.Errorf("%s matches no cluster; check the pattern, or give %s for a side with none", pattern, os.DevNull)
	}
	return clusters, nil
}

func clustersIn(files input.Files, dir, config string) ([]Cluster, error) {
	if input.IsOutput(files, dir) {
		return nil, fmt.Errorf("%s is the output for one cluster; leave out --each", dir)
	}
	names, err := files.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; with --each, give two directories of clusters", err)
	}
	// A cluster that is not checked out would look deleted, or new.
	var absent finding.List
	for _, gap := range files.Gaps(dir, names) {
		absent = append(absent, finding.New("absent-input", finding.Place{File: gap.Path}, gap.Message, gap.Remedy).As(finding.Error))
	}
	if len(absent) > 0 {
		return nil, absent
	}
	var paths []string
	for _, name := range names {
		if path := filepath.Join(dir, name); mayBeCluster(files, path) && !isConfigFile(path, config) {
			paths = append(paths, path)
		}
	}
	return byEntry(paths)
}

// subdirectories returns those of a path, and whether it has no manifest of its own. A missing path has neither.
func subdirectories(files input.Files, path, config string) (dirs []string, only bool) {
	if mode, err := files.Stat(path); err != nil || !mode.IsDir() {
		return nil, !input.Exists(files, path)
	}
	names, err := files.ReadDir(path)
	for _, name := range names {
		switch below := filepath.Join(path, name); {
		case input.IsHidden(name) || isConfigFile(below, config):
		case input.IsDir(files, below):
			dirs = append(dirs, below)
		case input.IsManifest(name):
			return nil, false
		}
	}
	return dirs, err == nil
}

func allOutput(files input.Files, dirs []string) bool {
	return len(dirs) > 0 && !slices.ContainsFunc(dirs, func(dir string) bool { return !input.IsOutput(files, dir) })
}

// mayBeCluster is true of a directory or a manifest, and not of a README or a hidden file.
// A link that leads nowhere counts, so that reading it reports the fault.
func mayBeCluster(files input.Files, path string) bool {
	if input.IsHidden(filepath.Base(path)) {
		return false
	}
	mode, err := files.Stat(path)
	return err == nil && mode.IsDir() || err != nil && input.MayBeDirectory(path) || input.HasManifestExtension(path) && !input.IsKustomization(path)
}

func isConfigFile(path, config string) bool {
	return config != "" && input.Disk{}.Real(path) == input.Disk{}.Real(config)
}
