package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// Revision is a commit beside the work tree of its repository. Files are read from Git as they are needed.
type Revision struct {
	// Root is the top of the work tree, and Name what the user called the commit.
	Root, Name    string
	commit, index *catalog
	// here is the real working directory.
	here string
	// partial is set in a clone that fetches a file's content when it is first read.
	partial, ignoresCase bool
}

var oldGit = lazy.Regexp(`^git version (1|2\.[12]?\d)\.`)

// Open lists ref. The repository is that of the working directory if it holds path, else path's own.
func Open(ctx context.Context, ref, path string) (r *Revision, err error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("--base needs git, which is not on PATH; install it, or give two paths to compare")
	}
	r = &Revision{Name: ref, here: input.Disk{}.Real(".")}
	own := path
	for !input.IsDir(input.Disk{}, own) && own != filepath.Dir(own) {
		own = filepath.Dir(own)
	}
	repo := &repository{ctx: ctx, env: os.Environ()}
	for _, repo.dir = range []string{".", own} {
		if r.Root, err = repo.run("rev-parse", "--show-toplevel"); err == nil && r.Holds(path) {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is in no Git work tree that can be read (%w); leave out --base, and give two paths to compare", path, err)
	}
	repo.root, repo.dir = r.Root, r.Root
	commit, err := repo.commit(ref)
	if err != nil {
		// Before 2.30, rev-parse takes --end-of-options for a revision.
		if version, _ := repo.run("version"); oldGit().MatchString(version) {
			return nil, fmt.Errorf("--base needs git 2.30 or later, and this is %s; upgrade it, or give two paths to compare", version)
		}
		return nil, fmt.Errorf("--base %q is not a commit in %s; check the name, and in a shallow clone fetch it first", ref, r.Root)
	}
	// Git exits 1 if none is set.
	settings, _ := repo.run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone|core\.ignorecase)$`)
	r.partial = strings.Contains(settings, ".promisor ") || strings.Contains(settings, "extensions.partialclone ")
	r.ignoresCase = strings.Contains(settings, "core.ignorecase true")

	var listed sync.WaitGroup
	var indexErr error
	listed.Go(func() { r.index, indexErr = r.list(repo, "", false) })
	r.commit, err = r.list(repo, commit, false)
	listed.Wait()
	if err = cmp.Or(err, indexErr); err != nil {
		return nil, fmt.Errorf("reading %s and the index of %s: %w", ref, r.Root, err)
	}
	return r, nil
}

// Removed returns, from the working directory, what the change removes and no view of the commit has read.
// It leaves out the kinds of file that cannot hold input.
func (r *Revision) Removed() []string { return r.removed(r.commit.entries[r.Root]) }

func (r *Revision) removed(dir *entry) (paths []string) {
	// Nothing is known of a submodule that is not in this clone, and no path has led into it.
	children, _ := dir.below()
	// One listing costs far less than a look at each file.
	onDisk, _ := os.ReadDir(dir.path)
	for _, e := range children {
		now, _, _ := r.index.find(e.path)
		at, there := slices.BinarySearchFunc(onDisk, filepath.Base(e.name), func(d os.DirEntry, name string) int { return strings.Compare(d.Name(), name) })
		stays := now != nil && (now.skipped && now.mode == e.mode || there && onDisk[at].IsDir() == e.mode.IsDir())
		if e.mode.IsDir() && (e.inner == nil || e.read.Load() || now != nil && now.id != e.id) {
			paths = append(paths, r.removed(e)...)
		} else if !stays && !e.read.Load() && input.MayBeDirectory(e.name) {
			paths = append(paths, r.fromHere(e.path))
		}
	}
	return paths
}

// Expect fetches at once, in a partial clone, the manifests in the paths that the work tree cannot supply.
func (v *View) Expect(paths ...string) {
	if !v.revision.partial {
		return
	}
	wanted := map[*repository][]string{}
	var visit func(*entry)
	visit = func(e *entry) {
		for _, child := range e.children {
			if !input.IsHidden(filepath.Base(child.name)) && (child.mode.IsDir() || input.IsManifest(child.name)) {
				visit(child)
			}
		}
		if !e.mode.IsDir() && (v.old || e.skipped) && !e.onDisk() {
			wanted[e.in.repository] = append(wanted[e.in.repository], e.id)
		}
	}
	for _, path := range paths {
		if e, _, _ := v.catalog.find(v.revision.absolute(path)); e != nil {
			visit(e)
		}
	}
	for repo, ids := range wanted {
		repo.fetch(ids)
	}
}

// Holds reports whether a path lies in the work tree.
func (r *Revision) Holds(path string) bool {
	_, inside := r.relative(path)
	return inside
}

// Describe names a file of the commit as Git does, REF:path.
func (r *Revision) Describe(path string) string {
	if relative, inside := r.relative(path); inside {
		return r.Name + ":" + relative
	}
	return path
}

// relative returns a path from the top of the work tree. It follows no link inside the tree, since the commit may have another.
func (r *Revision) relative(path string) (string, bool) {
	at, inside := separator, false
	for name := range strings.SplitSeq(r.absolute(path), separator) {
		if at = filepath.Join(at, name); !inside {
			at = input.Disk{}.Real(at)
			_, inside = r.within(at)
		}
	}
	return r.within(at)
}

const separator = string(filepath.Separator)

// within is relative for a real path.
func (r *Revision) within(path string) (string, bool) {
	if path == r.Root {
		return ".", true
	}
	return strings.CutPrefix(path, strings.TrimSuffix(r.Root, separator)+separator)
}

func (r *Revision) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.here, path)
}

func (r *Revision) fromHere(path string) string {
	// Both are absolute, so this cannot fail.
	relative, _ := filepath.Rel(r.here, path)
	return relative
}
