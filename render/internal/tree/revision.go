package tree

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/internal/git"
)

// Revision is a commit beside the work tree of its repository. Files are read from Git as they are needed.
type Revision struct {
	// Root is the top of the work tree, and Name what the user called the commit.
	Root, Name string
	// commit has the commit's files, and skipped those that a sparse checkout leaves out of the work tree.
	commit, skipped *catalog
	// here is the real working directory.
	here string
	// mismatches has, by real path, the checks of what may not be on disk as Git would commit it.
	mismatches map[string]func() *Gap
	// read has the real paths of the commit's files that were read.
	read sync.Map
}

// OpenRevision lists ref. The repository is that of the working directory if it holds path, else path's own.
func OpenRevision(ctx context.Context, ref, path string) (*Revision, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("--base needs git, which is not on PATH; install it, or give two paths to compare")
	}
	r := &Revision{Name: ref, here: absolute(".")}
	var repository *git.Repository
	var err error
	for _, dir := range []string{".", existingDir(path)} {
		if repository, err = git.Find(ctx, dir); err == nil {
			r.Root = repository.Root
			if _, inside := r.Relative(path); inside {
				break
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is in no Git work tree that can be read (%w); leave out --base, and give two paths to compare", path, err)
	}
	commit, err := repository.Commit(ref)
	if err != nil {
		return nil, fmt.Errorf("--base %q is not a commit in %s; check the name, and in a shallow clone fetch it first", ref, r.Root)
	}
	readIndex := sync.OnceValues(repository.Index)
	go func() { _, _ = readIndex() }()
	entries, err := repository.Entries(commit)
	index, indexErr := readIndex()
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", ref, err)
	}
	if indexErr != nil {
		return nil, fmt.Errorf("reading the index of %s: %w", r.Root, indexErr)
	}
	r.commit, r.skipped = newCatalog(repository, commit, entries), newCatalog(repository, "", index.Skipped)
	r.findMismatches(ctx, entries, index)
	return r, nil
}

// Close ends the git processes.
func (r *Revision) Close() {
	r.commit.close()
	r.skipped.close()
}

// Then returns the files with the commit in the place of the work tree. A link
// that leaves the repository leads to the disk, since Git has no history of that.
func (r *Revision) Then() *View {
	return &View{revision: r, top: r.commit, steps: map[[2]string]node{}}
}

// Now returns the files on disk, with what a sparse checkout leaves out taken from the index.
func (r *Revision) Now() *View {
	return &View{revision: r, top: r.skipped, overDisk: true, steps: map[[2]string]node{}}
}

// Relative returns a path from the top of the work tree, if it lies there. It
// follows no symlink inside the tree, since the revision may have another.
func (r *Revision) Relative(path string) (relative string, inside bool) {
	path = r.absolute(path)
	if relative, inside = within(r.Root, path); inside {
		return relative, true
	}
	for dir, below := path, ""; ; dir, below = filepath.Dir(dir), filepath.Join(filepath.Base(dir), below) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			if above, ok := within(r.Root, resolved); ok {
				relative, inside = filepath.Join(above, below), true
			}
		}
		if dir == filepath.Dir(dir) {
			return relative, inside
		}
	}
}

// Describe names a file of the commit as Git does, REF:path.
func (r *Revision) Describe(path string) string {
	if relative, inside := r.Relative(path); inside {
		return r.Name + ":" + relative
	}
	return path
}

func (r *Revision) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.here, path)
}

// within returns a clean, absolute path from root, if it is root or lies below it.
func within(root, path string) (string, bool) {
	if path == root {
		return ".", true
	}
	return strings.CutPrefix(path, strings.TrimSuffix(root, separator)+separator)
}

const separator = string(filepath.Separator)

func existingDir(path string) string {
	for !IsDir(Disk{}, path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return path
}
