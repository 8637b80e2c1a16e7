package input

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/lvrender/lvrender/render/output"
)

// Files is a file system that is only read. Its paths are the operating system's,
// absolute or from the working directory.
type Files interface {
	// Stat returns the type of what a path leads to, and Lstat that of the path itself.
	Stat(path string) (fs.FileMode, error)
	Lstat(path string) (fs.FileMode, error)
	// Real returns a path as absolute and, if it exists, without links. A reader asks this of all that it takes as input.
	Real(path string) string
	// ReadDir returns the sorted names in a directory.
	ReadDir(dir string) ([]string, error)
	Open(path string) (io.ReadCloser, error)
	// Gaps returns what belongs in a directory with these names, and was not checked out.
	Gaps(dir string, names []string) []Gap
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
	index, err := files.Open(filepath.Join(dir, output.IndexName))
	if err != nil {
		return false
	}
	defer index.Close()
	text, err := io.ReadAll(index)
	return err == nil && output.IsIndex(string(text))
}
