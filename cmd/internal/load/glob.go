package load

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
)

const separator = string(filepath.Separator)

func clustersMatching(files input.Files, pattern string) []string {
	return slices.DeleteFunc(glob(files, pattern), func(path string) bool { return !mayBeCluster(files, path) })
}

// isPattern reports whether a path has a wildcard.
func isPattern(path string) bool { return strings.ContainsAny(path, "*?[") }

// glob returns the paths that match a clean pattern. As in a shell, a wildcard matches no hidden name.
func glob(files input.Files, pattern string) (found []string) {
	// The name of something that exists is no pattern, whatever is in it.
	if input.Exists(files, pattern) {
		return []string{pattern}
	} else if !isPattern(pattern) {
		return nil
	}
	wanted := filepath.Base(pattern)
	for _, dir := range glob(files, filepath.Dir(pattern)) {
		// A file has no names, and a malformed pattern matches none. The caller reports that nothing was found.
		names, _ := files.ReadDir(dir)
		for _, name := range names {
			if matches, _ := filepath.Match(wanted, name); matches && input.IsHidden(name) == input.IsHidden(wanted) {
				found = append(found, filepath.Join(dir, name))
			}
		}
	}
	return found
}
