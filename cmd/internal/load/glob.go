package load

import (
	"io/fs"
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
func glob(files input.Files, pattern string) []string {
	// The name of a directory that exists is no pattern, whatever is in it.
	dir := filepath.Dir(pattern)
	for isPattern(dir) && !input.IsDir(files, dir) {
		dir = filepath.Dir(dir)
	}
	rest, _ := filepath.Rel(dir, pattern)
	// A malformed pattern matches nothing, which the caller reports.
	matches, _ := fs.Glob(listing{files: files, dir: dir}, rest)
	wanted := strings.Split(rest, "/")
	var found []string
	for _, match := range matches {
		if slices.EqualFunc(strings.Split(match, "/"), wanted, func(name, want string) bool { return input.IsHidden(name) == input.IsHidden(want) }) {
			found = append(found, filepath.Join(dir, match))
		}
	}
	return found
}

// listing is as much of a file system as fs.Glob uses: names, and whether one exists.
type listing struct {
	fs.FS
	files input.Files
	dir   string
}

func (l listing) Stat(path string) (fs.FileInfo, error) {
	_, err := l.files.Lstat(filepath.Join(l.dir, path))
	return nil, err
}

func (l listing) ReadDir(dir string) (entries []fs.DirEntry, err error) {
	names, err := l.files.ReadDir(filepath.Join(l.dir, dir))
	for _, name := range names {
		entries = append(entries, listed{name: name})
	}
	return entries, err
}

type listed struct {
	fs.DirEntry
	name string
}

func (l listed) Name() string { return l.name }
