// Package git asks the git program what a commit or the index holds. It changes
// no file, index or ref, though in a partial clone Git keeps the objects that it fetches.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Repository is one repository, or one submodule. It is safe for concurrent use, and must be closed.
type Repository struct {
	// Root is the real path of the top of the work tree.
	Root string
	// ctx ends the processes, which outlive any one call.
	ctx context.Context
	// dir is where git runs, and env what it runs with.
	dir string
	env []string

	settings func() string
	blobs    blobs
}

func newRepository(ctx context.Context, root, dir string, env []string) *Repository {
	r := &Repository{Root: root, ctx: ctx, dir: dir, env: env}
	r.settings = sync.OnceValue(func() string {
		// Git exits 1 if none is set.
		found, _ := r.run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone|core\.ignorecase)$`)
		return found
	})
	return r
}

// Find returns the repository that git would use in dir.
func Find(ctx context.Context, dir string) (*Repository, error) {
	root, err := newRepository(ctx, "", dir, os.Environ()).run("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	return newRepository(ctx, root, root, os.Environ()), nil
}

// At returns the repository whose work tree starts at root, whichever one the environment names.
func At(ctx context.Context, root string) *Repository {
	// A hook's environment points at the repository that runs the hook.
	return newRepository(ctx, root, root, slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	}))
}

// Commit returns the id of the commit that ref names.
func (r *Repository) Commit(ref string) (string, error) {
	return r.run("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// IgnoresCase reports whether the work tree's file system does.
func (r *Repository) IgnoresCase() bool {
	return strings.Contains(r.settings(), "core.ignorecase true")
}

// Partial reports whether this is a clone that fetches a file's content when it is first read.
func (r *Repository) Partial() bool {
	return strings.Contains(r.settings(), ".promisor ") || strings.Contains(r.settings(), "extensions.partialclone ")
}

// Submodule returns the repository that holds a submodule's commit. owner is the
// commit of r that has the submodule at path, or "" for the index.
func (r *Repository) Submodule(owner, path, commit string) (*Repository, error) {
	inner := At(r.ctx, filepath.Join(r.Root, path))
	if _, err := os.Stat(filepath.Join(inner.Root, ".git")); err == nil {
		if _, err := inner.Commit(commit); err == nil {
			return inner, nil
		}
	}
	// Git keeps the objects of a submodule that was removed or moved, under the submodule's name.
	listed, _ := r.run("config", "--null", "--blob", owner+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for setting := range strings.SplitSeq(listed, "\x00") {
		key, value, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if value != path || !filepath.IsLocal(name) {
			continue
		}
		kept, err := r.run("rev-parse", "--git-path", "modules/"+name)
		if err != nil {
			return nil, err
		}
		if !filepath.IsAbs(kept) {
			kept = filepath.Join(r.dir, kept)
		}
		inner = newRepository(r.ctx, inner.Root, kept, append(inner.env, "GIT_DIR=.", "GIT_WORK_TREE=."))
		if _, err := inner.Commit(commit); err == nil {
			return inner, nil
		}
	}
	return nil, fmt.Errorf("its commit %.12s is not in this clone", commit)
}

// quiet turns off what would run a hook or leave a process behind.
var quiet = []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}

func (r *Repository) command(args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd := exec.CommandContext(r.ctx, "git", slices.Concat(quiet, args)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = r.dir, r.env, &stderr
	return cmd, &stderr
}

func (r *Repository) output(args ...string) ([]byte, error) {
	cmd, stderr := r.command(args...)
	out, err := cmd.Output()
	return out, explained(err, stderr)
}

func (r *Repository) run(args ...string) (string, error) {
	out, err := r.output(args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// explained prefers Git's own words to its exit code.
func explained(err error, stderr *bytes.Buffer) error {
	if message, _, _ := strings.Cut(stderr.String(), "\n"); err != nil && message != "" {
		return errors.New(message)
	}
	return err
}
