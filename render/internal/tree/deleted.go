package tree

import (
	"path/filepath"
	"slices"

	"github.com/lvrender/lvrender/render/internal/filename"
)

// Deleted returns what may hold input in the commit and is gone from the work tree, at most depth
// levels below dir. Of a directory that is gone it returns only the directory. Paths are from
// the top of the work tree. It reads no file, and so fetches none.
func (r *Revision) Deleted(dir string, depth int) (gone []string) {
	if depth == 0 || len(r.commit.children[dir]) == 0 {
		return nil
	}
	names, _ := Disk{}.ReadDir(filepath.Join(r.Root, dir))
	for _, name := range r.commit.children[dir] {
		path := filepath.Join(dir, name)
		_, there := slices.BinarySearch(names, name)
		switch {
		case filename.IsHidden(name):
		case there || slices.Contains(r.skipped.children[dir], name):
			gone = append(gone, r.Deleted(path, depth-1)...)
		case r.commit.mayHoldInput(path):
			gone = append(gone, path)
		}
	}
	return gone
}

// Below returns what the commit has exactly depth levels below a path from the top of the work tree.
func (r *Revision) Below(path string, depth int) (found []string) {
	if depth == 0 {
		return []string{path}
	}
	for _, name := range r.commit.children[path] {
		if below := filepath.Join(path, name); r.commit.mayHoldInput(below) {
			found = append(found, r.Below(below, depth-1)...)
		}
	}
	return found
}

// Unread returns the inputs that the commit has at a path from the top of the work tree, and that no view has
// read: manifests, links and submodules. A kustomization stands for its whole directory.
func (r *Revision) Unread(path string) (inputs []string) {
	if _, isEntry := r.commit.entries[path]; isEntry {
		if _, read := r.read.Load(filepath.Join(r.Root, path)); read {
			return nil
		}
		return []string{path}
	}
	for _, below := range r.Below(path, 1) {
		if filename.IsKustomization(below) {
			return r.Unread(below)
		}
		inputs = append(inputs, r.Unread(below)...)
	}
	return inputs
}

// FromHere spells a path, which is real or from the top of the work tree, from the working directory.
func (r *Revision) FromHere(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Root, path)
	}
	if relative, err := filepath.Rel(r.here, path); err == nil {
		return relative
	}
	return path
}
