package tree

import (
	"bytes"
	"io"
	"io/fs"
	"slices"

	"github.com/lvrender/lvrender/render/internal/filename"
)

// Twin is the work tree, and notes whether the commit would have given every answer
// too. If so, what was made from the answers is what the commit would make. It
// compares a file by Git's id for it, and so fetches none. It is for one goroutine.
type Twin struct {
	*View
	then    *View
	differs bool
}

// Twin returns Now, to be compared with Then as it is read.
func (r *Revision) Twin() *Twin { return &Twin{View: r.Now(), then: r.Then()} }

// Same reports whether the commit has all that was read, and lacks all that was not found.
func (t *Twin) Same() bool { return !t.differs && t.then.Err() == nil }

// Stat follows links. Every input is examined before it is read, so this is where Err learns of one that is not as Git would commit it.
func (t *Twin) Stat(path string) (fs.FileMode, error) {
	t.refuseMismatch(path)
	return t.compareType((*View).Stat, path)
}

// Lstat does not follow a link at the end of the path.
func (t *Twin) Lstat(path string) (fs.FileMode, error) { return t.compareType((*View).Lstat, path) }

func (t *Twin) compareType(stat func(*View, string) (fs.FileMode, error), path string) (fs.FileMode, error) {
	mode, err := stat(t.View, path)
	if !t.differs {
		earlier, earlierErr := stat(t.then, path)
		t.differs = mode != earlier || (err == nil) != (earlierErr == nil)
	}
	return mode, err
}

// Real resolves a path.
func (t *Twin) Real(path string) string {
	resolved := t.View.Real(path)
	t.differs = t.differs || resolved != t.then.Real(path)
	return resolved
}

// ReadDir compares the names that are not hidden, since no other is read for being in a directory.
func (t *Twin) ReadDir(dir string) ([]string, error) {
	names, err := t.View.ReadDir(dir)
	if !t.differs {
		earlier, earlierErr := t.then.ReadDir(dir)
		t.differs = err != nil || earlierErr != nil ||
			!slices.Equal(slices.DeleteFunc(slices.Clone(names), filename.IsHidden), slices.DeleteFunc(earlier, filename.IsHidden))
	}
	return names, err
}

// Open compares the file when it is closed, by what was read of it.
func (t *Twin) Open(path string) (io.ReadCloser, error) {
	file, err := t.View.Open(path)
	if t.differs {
		return file, err
	}
	earlier, earlierErr := t.then.resolve(path, true)
	if err != nil || earlierErr != nil {
		t.differs = err == nil || earlierErr == nil
		return file, err
	}
	if earlier.onDisk {
		// It lies outside the repository, where both sides have the same.
		t.differs = earlier.path != t.View.Real(path)
		return file, nil
	}
	compared := &comparedFile{file: file, twin: t, earlier: earlier}
	compared.Reader = io.TeeReader(file, &compared.read)
	return compared, nil
}

type comparedFile struct {
	io.Reader
	file    io.Closer
	twin    *Twin
	earlier node
	read    bytes.Buffer
}

func (f *comparedFile) Close() error {
	f.twin.differs = f.twin.differs || !f.earlier.entry().Holds(f.read.Bytes())
	return f.file.Close()
}
