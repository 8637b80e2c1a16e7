package tree

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/git"
)

// A review reads the work tree, but what merges is a commit. An edit that is not staged yet
// is the user's own. The mismatches here are those that Git leaves behind, with no edit to show for them.

// findMismatches notes where to look. Each check runs only if input is read from there.
func (r *Revision) findMismatches(ctx context.Context, committed []git.Entry, index git.Index) {
	r.mismatches = map[string]func() *Gap{}
	note := func(entry git.Entry, check func(path string) *Gap) {
		path := filepath.Join(r.Root, entry.Path)
		r.mismatches[path] = sync.OnceValue(func() *Gap { return check(path) })
	}
	tracked := make(map[string]bool, len(index.Present)+len(index.Skipped))
	for _, entry := range index.Skipped {
		tracked[entry.Path] = true
	}
	for _, entry := range index.Present {
		switch tracked[entry.Path] = true; {
		case entry.IsSubmodule():
			note(entry, func(path string) *Gap { return staleSubmodule(ctx, path, entry.ID) })
		case entry.IsLink() && filename.MayBeDirectory(entry.Path):
			note(entry, func(path string) *Gap { return flattenedLink(path, entry) })
		}
	}
	for _, entry := range committed {
		if !tracked[entry.Path] && r.commit.mayHoldInput(entry.Path) {
			note(entry, func(path string) *Gap { return r.untracked(path, entry, index) })
		}
	}
}

// untracked finds what the change deletes from Git and leaves on disk, as "git rm --cached" does.
func (r *Revision) untracked(path string, entry git.Entry, index git.Index) *Gap {
	if mode, _ := (Disk{}).Lstat(path); mode.IsDir() {
		// A directory of tracked files may have taken the place of a link or a submodule.
		names, _ := Disk{}.ReadDir(path)
		if len(names) == 0 || slices.ContainsFunc(index.Present, func(other git.Entry) bool { return strings.HasPrefix(other.Path, entry.Path+separator) }) {
			return nil
		}
	}
	return &Gap{path, "is in " + r.Name + " and on disk, but Git no longer tracks it, so the merge would delete it",
		"move it away to review its deletion, or keep it with: git add --force " + shellescape.Quote(path)}
}

// flattenedLink finds a link that was checked out as a file that holds the name of its target.
func flattenedLink(path string, entry git.Entry) *Gap {
	if mode, err := (Disk{}).Lstat(path); err != nil || !mode.IsRegular() {
		return nil
	}
	if data, err := os.ReadFile(path); err != nil || !entry.Holds(data) {
		return nil
	}
	return &Gap{path, "is a symbolic link in Git but a plain file in this checkout, so nothing behind it can be read",
		"clone again with: git clone -c core.symlinks=true"}
}

// staleSubmodule finds a submodule, or one inside it, that is checked out at another commit than the recorded one.
func staleSubmodule(ctx context.Context, path, recorded string) *Gap {
	// One that is not checked out at all is a gap in its directory.
	if !Exists(Disk{}, filepath.Join(path, ".git")) {
		return nil
	}
	inner := git.At(ctx, path)
	head, err := inner.Commit("HEAD")
	var index git.Index
	if err == nil {
		index, err = inner.Index()
	}
	switch {
	case err != nil:
		return &Gap{path, "is a submodule, and git cannot say which commit is checked out (" + err.Error() + ")", checkOutSubmodules}
	case head != recorded:
		return &Gap{path, fmt.Sprintf("is a submodule that is checked out at %.12s, but the merge would bring %.12s", head, recorded),
			`record the checked-out commit with "git add", or ` + checkOutSubmodules}
	}
	for _, entry := range index.Submodules() {
		if gap := staleSubmodule(ctx, filepath.Join(path, entry.Path), entry.ID); gap != nil {
			return gap
		}
	}
	return nil
}

// refuseMismatch fails the view if a path, what it leads to, or a directory above either is a mismatch.
func (v *View) refuseMismatch(path string) {
	r := v.revision
	if len(r.mismatches) == 0 {
		return
	}
	for _, follow := range []bool{false, true} {
		n, err := v.resolve(path, follow)
		for at := n.path; err == nil && len(at) > len(r.Root); at = filepath.Dir(at) {
			if check := r.mismatches[at]; check != nil && check() != nil {
				gap := check()
				_ = v.fail(r.FromHere(gap.Path), gap.Message, gap.Remedy)
			}
		}
	}
}
