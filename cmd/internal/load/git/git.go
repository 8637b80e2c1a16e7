// Package git shows a commit, and the work tree that will become one, as files. It changes
// no file, index or ref, though in a partial clone Git keeps the objects that it fetches.
package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/input"
)

// repository is one repository, or one submodule. It is safe for concurrent use.
type repository struct {
	// ctx ends the processes, which run as files are read.
	ctx context.Context
	// root is the real path of the top of the work tree, dir is where git runs, and env what it runs with.
	root, dir string
	env       []string

	// ignored has the answers of ignores, since a fleet's clusters ask about the same base.
	ignored sync.Map
}

func (r *repository) commit(ref string) (string, error) {
	return r.run("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// ignores reports whether "git add" would pass over an untracked path.
func (r *repository) ignores(path string) (bool, error) {
	if known, ok := r.ignored.Load(path); ok {
		return known.(bool), nil
	}
	_, err := r.run("check-ignore", "--quiet", "--no-index", "--", path)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return false, err
	}
	r.ignored.Store(path, err == nil)
	return err == nil, nil
}

// checkedOut returns the repository whose work tree starts at root, if that holds one.
func (r *repository) checkedOut(root string) (*repository, bool) {
	return &repository{ctx: r.ctx, root: root, dir: root, env: input.GitEnvironment()}, input.Exists(input.Disk{}, filepath.Join(root, ".git"))
}

// submodule returns the repository that holds a submodule's commit. owner is the
// commit of r that has the submodule at path, or "" for the index.
func (r *repository) submodule(owner, path, commit string) (*repository, error) {
	inner, there := r.checkedOut(filepath.Join(r.root, path))
	if _, err := inner.commit(commit); there && err == nil {
		return inner, nil
	}
	// Git keeps the objects of a submodule that was removed or moved, under the submodule's name.
	key, _ := r.run("config", "--blob", owner+":.gitmodules", "--name-only", "--fixed-value", "--get-regexp", `^submodule\..*\.path$`, path)
	gitDir, err := r.run("rev-parse", "--absolute-git-dir")
	if name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path"); err == nil && filepath.IsLocal(name) {
		inner.dir, inner.env = filepath.Join(gitDir, "modules", name), append(inner.env, "GIT_DIR=.", "GIT_WORK_TREE=.")
		if _, err := inner.commit(commit); err == nil {
			return inner, nil
		}
	}
	return nil, fmt.Errorf("its commit %.12s is not in this clone", commit)
}

// quiet turns off what would run a hook or leave a process behind.
var quiet = []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}

func (r *repository) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", slices.Concat(quiet, args)...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

// output prefers Git's own words to its exit code.
func (r *repository) output(args ...string) ([]byte, error) {
	out, err := r.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		message, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New(message)
	}
	return out, err
}

func (r *repository) run(args ...string) (string, error) {
	out, err := r.output(args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// blob returns a link's target, or a file as a checkout would write it: with
// its line ends converted, and through filters such as git-crypt's.
func (r *repository) blob(e *entry) ([]byte, error) {
	if e.mode == fs.ModeSymlink {
		return r.output("cat-file", "blob", e.id)
	}
	return r.output("cat-file", "--filters", "--path="+e.name, e.id)
}

// fetch has a partial clone get the content that it lacks in one request, in place of one for each file.
// A failure is left for blob to report, of those files that are then read.
func (r *repository) fetch(ids []string) {
	// Of Git's commands, this one fetches the missing objects of a list, and only those.
	process := r.command("pack-objects", "--quiet", "--stdout", "--window=0")
	process.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	_ = process.Run()
}
