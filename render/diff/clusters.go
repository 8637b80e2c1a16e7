package diff

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/output"
)

// pairDirectories matches the clusters of two directories by name.
func pairDirectories(before, after, config string) ([]sides, error) {
	byName := map[string]sides{}
	for i, dir := range []string{before, after} {
		clusters, err := clustersIn(dir, config)
		if err != nil {
			return nil, err
		}
		for _, cluster := range clusters {
			s := byName[cluster.Name]
			if s.Cluster = cluster; i == 0 {
				s.before = []string{cluster.Path}
			} else {
				s.after = []string{cluster.Path}
			}
			byName[cluster.Name] = s
		}
	}
	if len(byName) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a cluster; give each a directory or a file per cluster", before, after)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b sides) int { return cmp.Compare(a.Name, b.Name) }), nil
}

func clustersIn(dir, config string) ([]fleet.Cluster, error) {
	if dir == os.DevNull {
		return nil, nil
	}
	if output.IsDir(dir) {
		return nil, fmt.Errorf("%s is the output for one cluster; leave out --each", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; with --each, give two directories of clusters", err)
	}
	var paths []string
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); mayBeCluster(path) && !samePath(path, config) {
			paths = append(paths, path)
		}
	}
	return fleet.Clusters(paths)
}

// subdirectories returns those of a path, and whether it has no manifest of its own. A missing path has neither.
func subdirectories(path, config string) (dirs []string, only bool) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, !exists(path)
	}
	for _, entry := range entries {
		below := filepath.Join(path, entry.Name())
		switch info, err := os.Stat(below); {
		case strings.HasPrefix(entry.Name(), ".") || samePath(below, config):
		case err == nil && info.IsDir():
			dirs = append(dirs, below)
		case isManifest(entry.Name()):
			return nil, false
		}
	}
	return dirs, true
}

func allOutput(dirs []string) bool {
	return len(dirs) > 0 && !slices.ContainsFunc(dirs, func(dir string) bool { return !output.IsDir(dir) })
}

// mayBeCluster is true of a directory or a manifest, and not of a README or a hidden file.
func mayBeCluster(path string) bool {
	name := filepath.Base(path)
	info, err := os.Stat(path)
	return !strings.HasPrefix(name, ".") && (err == nil && info.IsDir() || isManifest(name) && !isKustomization(name))
}

func isManifest(name string) bool {
	return filename.HasManifestExtension(name) || isKustomization(name)
}

func isKustomization(name string) bool {
	return name == indexFile || name == "kustomization.yml" || name == "Kustomization"
}

func isPattern(path string) bool { return strings.ContainsAny(path, "*?[") }

func clustersMatching(pattern string) []string {
	found, _ := filepath.Glob(pattern)
	return slices.DeleteFunc(found, func(path string) bool { return !mayBeCluster(path) })
}

// patternOf returns a pattern that the shell may have expanded to just these
// paths, such as clusters/*, clusters/prod-* or clusters/*/storage, or "".
func patternOf(paths []string, config string) string {
	const separator = string(filepath.Separator)
	given := map[string]bool{}
	columns := make([][]string, strings.Count(filepath.Clean(paths[0]), separator)+1)
	for _, path := range paths {
		given[filepath.Clean(path)] = true
		parts := strings.Split(filepath.Clean(path), separator)
		if len(parts) != len(columns) {
			return ""
		}
		for i, part := range parts {
			columns[i] = append(columns[i], part)
		}
	}
	var wide, narrow []string
	for i, column := range columns {
		varies := slices.Min(column) != slices.Max(column)
		switch lone := len(given) == 1 && i == len(columns)-1 && !strings.HasPrefix(column[0], "."); {
		case varies:
			wide, narrow = append(wide, "*"), append(narrow, sharedEnds(column))
		case lone:
			wide, narrow = append(wide, "*"), append(narrow, column[0])
		default:
			wide, narrow = append(wide, column[0]), append(narrow, column[0])
		}
	}
	for _, pattern := range []string{strings.Join(wide, separator), strings.Join(narrow, separator)} {
		if isPattern(pattern) && !slices.ContainsFunc(clustersMatching(pattern), func(path string) bool { return !given[path] && !samePath(path, config) }) {
			return pattern
		}
	}
	return ""
}

// sharedEnds returns a pattern of the words that all names begin with, and of the extension that they all have.
func sharedEnds(names []string) string {
	prefix, extension := names[0], filepath.Ext(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
		if filepath.Ext(name) != extension {
			extension = ""
		}
	}
	return prefix[:strings.LastIndexAny(prefix, "-_")+1] + "*" + extension
}

func samePath(a, b string) bool {
	ours, ourErr := filepath.Abs(a)
	theirs, theirErr := filepath.Abs(b)
	return b != "" && ourErr == nil && theirErr == nil && ours == theirs
}
