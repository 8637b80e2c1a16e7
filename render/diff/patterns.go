package diff

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/tree"
)

const separator = string(filepath.Separator)

func clustersMatching(files tree.Files, pattern string) []string {
	return slices.DeleteFunc(tree.Glob(files, pattern), func(path string) bool { return !mayBeCluster(files, path) })
}

// matchesOnly reports whether the shell would expand a pattern to no more than the paths.
func matchesOnly(pattern string, paths []string, config string) bool {
	given := map[string]bool{}
	for _, path := range paths {
		given[filepath.Clean(path)] = true
	}
	return tree.IsPattern(pattern) && !slices.ContainsFunc(clustersMatching(tree.Disk{}, pattern), func(path string) bool { return !given[path] && !samePath(path, config) })
}

// possiblePatterns returns those that the shell may have expanded to just these paths. The fewer
// matches are left, the less they show of the pattern, so it tries more than patternOf does.
func possiblePatterns(paths []string, each bool, config string) []string {
	var guesses []string
	lone, parts := len(paths) == 1, strings.Split(paths[0], separator)
	isFile := lone && filename.HasManifestExtension(paths[0]) && !filename.IsKustomization(paths[0]) && !tree.IsDir(tree.Disk{}, paths[0])
	if each || !lone || isFile {
		guesses = append(guesses, patternOf(paths, config))
	}
	if isFile {
		dir, name := filepath.Split(paths[0])
		guesses = append(guesses, dir+"*"+filepath.Ext(name), dir+sharedEnds([]string{name}))
	}
	// What is left of clusters/*/*/storage may all lie in one region, or be one site.
	last := len(parts) - 1
	if (each || !lone) && !slices.ContainsFunc(paths, func(path string) bool { return filepath.Base(path) != parts[last] }) {
		for i := last - 1; i > 0 && parts[i] != ".." && parts[i-1] != ".." && parts[i-1] != ""; i-- {
			parts[i] = "*"
			guesses = append(guesses, strings.Join(parts, separator))
		}
	}
	return slices.DeleteFunc(slices.Compact(guesses), func(pattern string) bool { return !matchesOnly(pattern, paths, config) })
}

// patternOf returns a pattern that the shell may have expanded to just these
// paths, such as clusters/*, clusters/prod-* or clusters/*/storage, or "".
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

// These cut a name into the pieces that a pattern may keep.
var (
	letters   = regexp.MustCompile(`(?s).`)
	nameWords = regexp.MustCompile(`(?s)\pL+|\pN+|.`)
)

// narrowest returns the pattern that keeps the most of two paths of one depth, with at most one wildcard in each element.
func narrowest(path, other string, piece *regexp.Regexp) string {
	elements := strings.Split(path, separator)
	for i, element := range strings.Split(other, separator) {
		if element == elements[i] {
			continue
		}
		ours, theirs := piece.FindAllString(elements[i], -1), piece.FindAllString(element, -1)
		start, end, most := 0, 0, min(len(ours), len(theirs))
		for start < most && ours[start] == theirs[start] {
			start++
		}
		for start+end < most && ours[len(ours)-1-end] == theirs[len(theirs)-1-end] {
			end++
		}
		elements[i] = strings.Join(ours[:start], "") + "*" + strings.Join(ours[len(ours)-end:], "")
	}
	return strings.Join(elements, separator)
}
