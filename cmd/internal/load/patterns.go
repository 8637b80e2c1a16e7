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

// matchesOnly reports whether the shell would expand a pattern to no more than the paths.
func matchesOnly(pattern string, paths []string, config string) bool {
	given := map[string]bool{}
	for _, path := range paths {
		given[filepath.Clean(path)] = true
	}
	return isPattern(pattern) && !slices.ContainsFunc(clustersMatching(input.Disk{}, pattern), func(path string) bool { return !given[path] && !samePath(path, config) })
}

// patternOf returns a pattern that the shell may have expanded to just these
// paths, such as clusters/*, clusters/prod-* or clusters/*/storage, or "". It only tells where to look for output that is left over.
func patternOf(paths []string, config string) string {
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
		if matchesOnly(pattern, paths, config) {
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
