package input

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Disk is the operating system's files.
type Disk struct{}

// Stat follows links.
func (Disk) Stat(path string) (fs.FileMode, error) { return typeOf(os.Stat(path)) }

// Lstat does not follow a link at the end of the path.
func (Disk) Lstat(path string) (fs.FileMode, error) { return typeOf(os.Lstat(path)) }

func typeOf(info fs.FileInfo, err error) (fs.FileMode, error) {
	if err != nil {
		return 0, err
	}
	return info.Mode().Type(), nil
}

// Real resolves a path as opening it would.
func (Disk) Real(path string) string {
	path = absolute(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// absolute starts at the real working directory: ".." leads out of that, not out of the link by which the shell came.
func absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	here, err := os.Getwd()
	if err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	return filepath.Join(here, path)
}

// ReadDir returns the names that it could read, also with an error.
func (Disk) ReadDir(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// Open opens a file of any type, such as the pipe of a shell's <(...).
func (Disk) Open(path string) (io.ReadCloser, error) { return os.Open(path) }
