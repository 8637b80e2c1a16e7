// Package tree is the files that input is read from: those on disk, or the same
// paths as a Git revision has them. It also knows what a checkout lacks.
package tree

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/lvrender/lvrender/render/internal/filename"
)

// Files is a file system that is only read. Its paths are the operating system's,
// absolute or from the working directory.
type Files interface {
	// Stat returns the type of what a path leads to, and Lstat that of the path itself.
	Stat(path string) (fs.FileMode, error)
	Lstat(path string) (fs.FileMode, error)
	// Real returns a path as absolute and, if it exists, without links.
	Real(path string) string
	// ReadDir returns the sorted names in a directory.
	ReadDir(dir string) ([]string, error)
	Open(path string) (io.ReadCloser, error)
	// Gaps returns what belongs in a directory with these names, and was not checked out.
	Gaps(dir string, names []string) []Gap
	// Expect says that these paths will be read as input, so that they can be fetched together.
	Expect(paths ...string)
}

// Gap is input that is not there to be read.
type Gap struct {
	Path, Message, Remedy string
}

// Exists is true for a broken link, or a path that cannot be examined, so that reading it reports the fault.
func Exists(files Files, path string) bool {
	_, err := files.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// IsDir reports whether a path leads to a directory.
func IsDir(files Files, path string) bool {
	mode, err := files.Stat(path)
	return err == nil && mode.IsDir()
}

// IsOutput reports whether lvrender wrote dir.
func IsOutput(files Files, dir string) bool {
	index, err := files.Open(filepath.Join(dir, filename.Index))
	if err != nil {
		return false
	}
	defer index.Close()
	text, err := io.ReadAll(index)
	return err == nil && filename.IsIndex(text)
}

// IsPattern reports whether a path has a wildcard.
func IsPattern(path string) bool { return strings.ContainsAny(path, "*?[") }

// Glob returns the paths that match a clean pattern. As in a shell, a wildcard matches no hidden name.
func Glob(files Files, pattern string) []string {
	if !IsPattern(pattern) {
		if Exists(files, pattern) {
			return []string{pattern}
		}
		return nil
	}
	dirs, last := []string{filepath.Dir(pattern)}, filepath.Base(pattern)
	// The name of a directory that exists is no pattern, whatever is in it.
	if IsPattern(dirs[0]) && !IsDir(files, dirs[0]) {
		dirs = Glob(files, dirs[0])
	}
	var found []string
	for _, dir := range dirs {
		names, _ := files.ReadDir(dir)
		for _, name := range names {
			if matched, _ := filepath.Match(last, name); matched && (!filename.IsHidden(name) || filename.IsHidden(last)) {
				found = append(found, filepath.Join(dir, name))
			}
		}
	}
	return found
}
