package git

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// View is the files of one side of a Revision, for one goroutine. Only Open may be called by several at once.
type View struct {
	revision *Revision
	catalog  *catalog
	old      bool
	// nodes has every real path that was looked at, also those that lead nowhere.
	nodes   map[string]*node
	err     error
	blind   bool
	opening sync.Mutex
}

// Then returns the files with the commit in the place of the work tree.
func (r *Revision) Then() *View {
	return &View{revision: r, catalog: r.commit, old: true, nodes: map[string]*node{}}
}

// Now returns the files on disk. Those for which Git does not look there, as in a sparse checkout, come from the index.
func (r *Revision) Now() *View {
	return &View{revision: r, catalog: r.index, nodes: map[string]*node{}}
}

// node is what a view has at a real path.
type node struct {
	path string
	mode fs.FileMode
	err  error
	// entry is what Git records there, or nil, and owner the catalog that would record it. Outside the repository there is neither.
	entry *entry
	owner *catalog
	// onDisk is set if the disk supplies it.
	onDisk bool
	// read is set once its content was asked for, and names is what a directory then held.
	read, vetted bool
	names        []string
}

// Err returns the first reason not to trust what was read. Whoever reads files takes
// some errors to mean that a file is not there, so this must be asked afterwards.
func (v *View) Err() error { return v.err }

func (v *View) fail(path, message, remedy string) error {
	if path = v.revision.fromHere(path); v.old {
		path = v.revision.Describe(path)
	}
	err := fmt.Errorf("%s %s; %s", finding.Printable(path), message, remedy)
	v.err = cmp.Or(v.err, err)
	return err
}

func (v *View) failSubmodule(e *entry, err error) error {
	return v.fail(e.path, "is a submodule, and "+err.Error(),
		"fetch that commit in the submodule; if it is not checked out, then in a checkout of a commit that has it, "+input.CheckOutSubmodules)
}

// at looks at a path that has no link above its last element.
func (v *View) at(path string) *node {
	if n := v.nodes[path]; n != nil {
		return n
	}
	n := &node{path: path}
	v.nodes[path] = n
	if _, inside := v.revision.within(path); inside {
		var err error
		if n.entry, n.owner, err = v.catalog.find(path); err != nil && (v.old || n.entry.skipped) {
			n.err = v.failSubmodule(n.entry, err)
			return n
		} else if err != nil {
			n.entry = nil
		}
	}
	fromGit := v.old && n.owner != nil || n.entry != nil && n.entry.skipped
	// A directory of a sparse checkout is in Git in part, and may be on disk too.
	if !fromGit || !v.old && n.entry.id == "" {
		n.mode, n.err = input.Disk{}.Lstat(path)
		if n.onDisk = n.err == nil; n.onDisk || !fromGit {
			return n
		}
	}
	if n.err = syscall.ENOENT; n.entry != nil {
		n.mode, n.err = n.entry.mode, nil
	}
	return n
}

// resolve walks an absolute path as the kernel would, and adds the links that it follows to via.
// With an error, the node is where the walk ended.
func (v *View) resolve(path string, follow bool, via *[]*node) (*node, error) {
	const mostLinks = 40
	above, name := filepath.Split(path)
	if above == "" {
		return v.at(separator), nil
	}
	dir, err := v.resolve(strings.TrimSuffix(above, separator), true, via)
	if err != nil || !dir.mode.IsDir() {
		return dir, cmp.Or[error](err, syscall.ENOTDIR)
	}
	v.markRead(dir)
	n := v.at(filepath.Join(dir.path, name))
	if n.err != nil || n.mode != fs.ModeSymlink || !follow {
		return n, n.err
	}
	if *via = append(*via, n); len(*via) > mostLinks {
		return n, syscall.ELOOP
	}
	target, err := v.target(n)
	if err != nil {
		return n, err
	}
	if !filepath.IsAbs(target) {
		// Join would undo a ".." that comes after another link.
		target = dir.path + separator + target
	}
	return v.resolve(target, true, via)
}

func (v *View) lookUp(path string, follow bool) (n *node, via []*node, err error) {
	n, err = v.resolve(v.revision.absolute(path), follow, &via)
	return n, via, err
}

func (v *View) markRead(n *node) {
	if v.old && n.entry != nil {
		n.entry.read.Store(true)
	}
}

func (v *View) target(link *node) (string, error) {
	if link.read = true; link.onDisk {
		return os.Readlink(link.path)
	}
	target, err := v.content(link)
	return string(target), err
}

func (v *View) content(n *node) ([]byte, error) {
	v.markRead(n)
	data, err := n.entry.content()
	if err != nil {
		return nil, v.fail(n.path, "cannot be read from Git ("+err.Error()+")", "a partial clone must be able to reach its remote")
	}
	return data, nil
}

// Stat follows links.
func (v *View) Stat(path string) (fs.FileMode, error) {
	n, via, err := v.lookUp(path, true)
	// A directory, or a file that should be a link to one, decides what else is read.
	if err == nil && (n.mode.IsDir() || n.entry != nil && n.entry.mode == fs.ModeSymlink && input.MayBeDirectory(path)) {
		v.vet(path, n, via)
	}
	return n.mode, err
}

// Lstat does not follow a link at the end of the path.
func (v *View) Lstat(path string) (fs.FileMode, error) {
	n, _, err := v.lookUp(path, false)
	return n.mode, err
}

// Real returns where a path would be, were the view checked out. It takes the path to be input.
func (v *View) Real(path string) string {
	n, via, err := v.lookUp(path, true)
	if v.vet(path, n, via); err != nil {
		return v.revision.absolute(path)
	}
	return n.path
}

// ReadDir lists a directory.
func (v *View) ReadDir(dir string) (names []string, err error) {
	n, _, err := v.lookUp(dir, true)
	if err != nil || !n.mode.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: cmp.Or[error](err, syscall.ENOTDIR)}
	}
	if v.markRead(n); n.onDisk {
		names, err = input.Disk{}.ReadDir(n.path)
	}
	if n.entry != nil && (v.old || n.entry.skipped) {
		children, err := n.entry.below()
		if err != nil {
			return nil, v.failSubmodule(n.entry, err)
		}
		for _, child := range children {
			if v.old || child.skipped {
				names = append(names, filepath.Base(child.name))
			}
		}
	}
	slices.Sort(names)
	n.read, n.names = true, slices.Compact(names)
	return slices.Clone(n.names), err
}

// Open reads a file.
func (v *View) Open(path string) (io.ReadCloser, error) {
	v.opening.Lock()
	defer v.opening.Unlock()
	n, _, err := v.lookUp(path, true)
	if err != nil || n.mode.IsDir() {
		return nil, cmp.Or[error](err, syscall.EISDIR)
	}
	if n.read = true; n.onDisk {
		return os.Open(n.path)
	}
	data, err := v.content(n)
	return io.NopCloser(bytes.NewReader(data)), err
}

// Gaps finds none in what Git supplies, which is whole or else fails.
func (v *View) Gaps(dir string, names []string) []input.Gap {
	if n, _, err := v.lookUp(dir, true); err != nil || !n.onDisk {
		return nil
	}
	return input.Disk{}.Gaps(dir, names)
}

// Unchanged reports whether the commit would have given every answer that this view of the work tree gave.
// If so, what was made from the answers is what the commit would make.
func (v *View) Unchanged() bool {
	for path, n := range v.nodes {
		if n.owner != nil && !n.matches(v.revision.commit.find(path)) {
			return false
		}
	}
	return true
}

func (n *node) matches(then *entry, _ *catalog, err error) bool {
	switch {
	case err != nil || then == nil || n.err != nil:
		return err == nil && then == nil && n.err != nil
	case then.mode != n.mode || !n.read:
		return then.mode == n.mode
	case !n.mode.IsDir():
		return n.onDisk && then.onDisk() || !n.onDisk && n.entry.id == then.id
	}
	children, err := then.below()
	var names []string
	for _, child := range children {
		names = append(names, filepath.Base(child.name))
	}
	slices.Sort(names)
	// No hidden name is read for being in a directory.
	return err == nil && slices.Equal(slices.DeleteFunc(names, input.IsHidden), slices.DeleteFunc(slices.Clone(n.names), input.IsHidden))
}
