package git

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/render/input"
)

// A review reads the work tree, but what merges is a commit. An edit that is not staged yet is the
// user's own. What is refused here would still differ from the commit after "git add --all".

// Blind reports whether the commit's input led out of the repository, where nothing tells what it held then.
func (v *View) Blind() bool { return v.blind }

// vet checks an input, and the links and directories by which path led to it.
func (v *View) vet(path string, input *node, via []*node) {
	// Only the user's own way into the repository may lie outside it.
	for len(via) > 0 && via[0].owner == nil {
		via = via[1:]
	}
	for _, n := range append(via, input) {
		switch {
		case n.owner == nil && v.old:
			v.blind = true
		case n.owner == nil:
			_ = v.fail(v.revision.absolute(path), "leads out of the repository, so Git knows neither what it held nor what it will hold after the merge",
				"move it into the repository or a submodule, or leave out --base and give two paths to compare")
		}
		for ; !v.old && n.owner != nil && !n.vetted; n = v.at(filepath.Dir(n.path)) {
			n.vetted = true
			if message, remedy := v.mismatch(n); message != "" {
				_ = v.fail(n.path, message, remedy)
			}
		}
	}
}

// mismatch says why the merge would not bring what is on disk, or returns "".
func (v *View) mismatch(n *node) (message, remedy string) {
	switch {
	case !n.onDisk:
	case n.mode.IsDir() && (n.entry == nil || n.entry.inner != nil):
		return nested(n)
	case n.entry == nil:
		return v.untracked(n)
	case n.entry.mode == fs.ModeSymlink && n.mode.IsRegular() && n.entry.onDisk():
		return "is a symbolic link in Git but a plain file in this checkout, so nothing behind it can be read",
			"clone again with: git clone -c core.symlinks=true"
	}
	return "", ""
}

func (v *View) untracked(n *node) (message, remedy string) {
	keep := "git add --force " + shellescape.Quote(v.revision.fromHere(n.path))
	if then, _, err := v.revision.commit.find(n.path); then != nil && err == nil && !then.mode.IsDir() {
		return "is in " + v.revision.Name + " and on disk, but Git no longer tracks it, so the merge would delete it",
			"move it away to review its deletion, or keep it with: " + keep
	}
	ignored, err := n.owner.ignores(n.path)
	if err != nil {
		return "is not tracked, and git cannot say whether it is ignored (" + err.Error() + ")", "move it away, or track it with: " + keep
	}
	if ignored {
		return "is ignored by Git, so the merge would not bring it", "move it away, or track it with: " + keep
	}
	return "", ""
}

// nested checks a directory that may be another repository's work tree. A submodule that is not checked out is a gap instead.
func nested(n *node) (message, remedy string) {
	inner, there := n.owner.checkedOut(n.path)
	if !there {
		return "", ""
	}
	if n.entry == nil {
		return "is another Git repository and no submodule, so the merge would not bring its files", `move it away, or add it with "git submodule add"`
	}
	head, err := inner.commit("HEAD")
	if err != nil {
		return "is a submodule, and git cannot say which commit is checked out (" + err.Error() + ")", input.CheckOutSubmodules
	}
	if head != n.entry.id {
		return fmt.Sprintf("is a submodule that is checked out at %.12s, but the merge would bring %.12s", head, n.entry.id),
			`record the checked-out commit with "git add", or ` + input.CheckOutSubmodules
	}
	return "", ""
}
