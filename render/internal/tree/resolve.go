package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lvrender/lvrender/render/internal/git"
)

// node is what a view has at a real path.
type node struct {
	path string
	mode fs.FileMode
	// onDisk is set if the disk supplies it. A directory of a sparse checkout may be in a catalog too.
	onDisk bool
	// catalog has it under name, unless it is nil.
	catalog *catalog
	name    string
}

func (n node) entry() git.Entry { return n.catalog.entries[n.name] }

// resolve walks a path as the kernel would. It follows a link at the end only if asked to.
func (v *View) resolve(path string, follow bool) (node, error) {
	const mostLinks = 40
	start := v.at(separator, fs.ModeDir)
	trail, rest, links := []node{start}, strings.Split(v.revision.absolute(path), separator), 0
	for len(rest) > 0 {
		name, dir := rest[0], trail[len(trail)-1]
		rest = rest[1:]
		switch {
		case !dir.mode.IsDir():
			return node{}, syscall.ENOTDIR
		case name == "" || name == ".":
			continue
		case name == "..":
			trail = trail[:max(len(trail)-1, 1)]
			continue
		}
		next, known := v.steps[[2]string{dir.path, name}]
		if !known {
			var err error
			if next, err = v.step(dir, name); err != nil {
				return node{}, err
			}
			v.steps[[2]string{dir.path, name}] = next
		}
		if next.mode != fs.ModeSymlink || len(rest) == 0 && !follow {
			trail = append(trail, next)
			continue
		}
		target, err := v.target(next)
		if links++; err == nil && links > mostLinks {
			err = syscall.ELOOP
		}
		if err != nil {
			return node{}, err
		}
		if rest = append(strings.Split(target, separator), rest...); filepath.IsAbs(target) {
			trail = trail[:1]
		}
	}
	return trail[len(trail)-1], nil
}

// at returns the node for something on disk, which at the top of the work tree is where the catalog starts.
func (v *View) at(path string, mode fs.FileMode) node {
	if path == v.revision.Root {
		return node{path, fs.ModeDir, v.overDisk, v.top, "."}
	}
	return node{path: path, mode: mode, onDisk: true}
}

func (v *View) step(dir node, name string) (node, error) {
	path := filepath.Join(dir.path, name)
	if _, above := within(path, v.revision.Root); above {
		return v.at(path, fs.ModeDir), nil
	}
	dir, err := v.enter(dir)
	if err != nil {
		return node{}, err
	}
	next, listed := node{path: path}, false
	if dir.catalog != nil {
		if next.name, listed = dir.catalog.child(dir.name, name); listed {
			next.catalog = dir.catalog
		}
	}
	if dir.onDisk {
		if next.mode, err = (Disk{}).Lstat(path); err == nil || !listed {
			next.onDisk = true
			return next, err
		}
	}
	if !listed {
		return node{}, syscall.ENOENT
	}
	switch entry := next.entry(); {
	case entry.IsLink():
		next.mode = fs.ModeSymlink
	case entry.ID == "" || entry.IsSubmodule():
		next.mode = fs.ModeDir
	}
	return next, nil
}

// enter returns a directory as what lists it, which for a submodule is another repository.
func (v *View) enter(dir node) (node, error) {
	if dir.onDisk || !dir.entry().IsSubmodule() {
		return dir, nil
	}
	inner, err := dir.catalog.submodule(dir.entry())
	if err != nil {
		return node{}, v.fail(dir.path, "is a submodule, and "+err.Error(),
			"fetch that commit in the submodule; if it is not checked out, then in a checkout of a commit that has it, "+checkOutSubmodules)
	}
	dir.catalog, dir.name = inner, "."
	return dir, nil
}

func (v *View) target(link node) (string, error) {
	if link.onDisk {
		return os.Readlink(link.path)
	}
	target, err := v.content(link)
	return string(target), err
}
