package tree

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"syscall"

	"github.com/lvrender/lvrender/render/internal/git"
	"github.com/lvrender/lvrender/schemas/finding"
)

// View is the Files of one side of a Revision, for one goroutine.
type View struct {
	revision *Revision
	top      *catalog
	// overDisk is set if the catalog only adds to the work tree, and does not replace it.
	overDisk bool
	err      error
	// steps has what was found under a real directory and a name. A build asks for the same few paths many times.
	steps map[[2]string]node
}

// Err returns the first failure of Git to supply something. Whoever reads files takes
// some errors to mean that a file is not there, so this must be asked afterwards.
func (v *View) Err() error { return v.err }

func (v *View) fail(path, message, remedy string) error {
	if !v.overDisk {
		path = v.revision.Describe(path)
	}
	err := fmt.Errorf("%s %s; %s", finding.Printable(path), message, remedy)
	if v.err == nil {
		v.err = err
	}
	return err
}

// plain reports whether the view is the disk and nothing else.
func (v *View) plain() bool { return v.overDisk && len(v.top.entries) == 0 }

// Stat follows links.
func (v *View) Stat(path string) (fs.FileMode, error) {
	if v.plain() {
		return Disk{}.Stat(path)
	}
	n, err := v.resolve(path, true)
	return n.mode, err
}

// Lstat does not follow a link at the end of the path.
func (v *View) Lstat(path string) (fs.FileMode, error) {
	n, err := v.resolve(path, false)
	return n.mode, err
}

// Real returns where a path would be, were the view checked out.
func (v *View) Real(path string) string {
	if n, err := v.resolve(path, true); err == nil {
		return n.path
	}
	return v.revision.absolute(path)
}

// ReadDir lists a directory.
func (v *View) ReadDir(dir string) (names []string, err error) {
	n, err := v.resolve(dir, true)
	if err == nil && !n.mode.IsDir() {
		err = syscall.ENOTDIR
	}
	if err == nil {
		n, err = v.enter(n)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	if n.onDisk {
		names, err = Disk{}.ReadDir(n.path)
	}
	if n.catalog != nil {
		names = append(names, n.catalog.children[n.name]...)
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// Open reads a file.
func (v *View) Open(path string) (io.ReadCloser, error) {
	if v.plain() {
		return Disk{}.Open(path)
	}
	n, err := v.resolve(path, true)
	switch {
	case err != nil:
		return nil, err
	case n.onDisk:
		return Disk{}.Open(n.path)
	case n.mode.IsDir():
		return nil, syscall.EISDIR
	}
	data, err := v.content(n)
	return io.NopCloser(bytes.NewReader(data)), err
}

func (v *View) content(n node) ([]byte, error) {
	if !v.overDisk {
		v.revision.read.Store(n.path, true)
	}
	data, err := n.catalog.content(n.entry())
	if err != nil {
		return nil, v.fail(n.path, "cannot be read from Git ("+err.Error()+")", "a partial clone must be able to reach its remote")
	}
	return data, nil
}

// Gaps finds none in what Git supplies, which is whole or else fails.
func (v *View) Gaps(dir string, names []string) []Gap {
	n, err := v.resolve(dir, true)
	if err != nil || !n.onDisk {
		return nil
	}
	if c, _ := checkoutOf(n.path); c.root == v.revision.Root {
		// What a sparse checkout leaves out is among the names already.
		return submoduleGap(dir, names)
	}
	return Disk{}.Gaps(dir, names)
}

// Expect fetches, in a partial clone, the files that reading the paths is sure to open.
func (v *View) Expect(paths ...string) {
	if v.plain() || !v.top.repository.Partial() {
		return
	}
	wanted := map[*catalog][]git.Entry{}
	for _, path := range paths {
		if n, err := v.resolve(path, true); err == nil && n.catalog != nil {
			wanted[n.catalog] = append(wanted[n.catalog], n.catalog.firstRead(n.name)...)
		}
	}
	for c, entries := range wanted {
		c.fetch(entries)
	}
}
