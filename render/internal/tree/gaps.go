package tree

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/git"
)

// Gaps finds a submodule that is not checked out, and what a sparse checkout leaves out.
// It runs git only in a sparse checkout, or for an empty directory.
func (d Disk) Gaps(dir string, names []string) []Gap {
	if gaps := submoduleGap(dir, names); gaps != nil {
		return gaps
	}
	c, relative := checkoutOf(d.Real(dir))
	if _, err := os.Stat(filepath.Join(c.gitDir, "info", "sparse-checkout")); c.root == "" || err != nil {
		return nil
	}
	index := c.index()
	if index.err != nil && c.configuredSparse() {
		return []Gap{{dir, "lies in a sparse checkout, and git cannot say what that leaves out (" + index.err.Error() + ")",
			"run lvrender where git works, or in a full checkout"}}
	}
	var gaps []Gap
	for _, name := range index.skipped.children[relative] {
		if path := filepath.Join(relative, name); !slices.Contains(names, name) && index.skipped.mayHoldInput(path) {
			remedy := "check it out with: git -C " + shellescape.Quote(c.root) + " sparse-checkout add " + shellescape.Quote(path)
			gaps = append(gaps, Gap{filepath.Join(dir, name), "is left out of this sparse checkout, so it was not read", remedy})
		}
	}
	return gaps
}

var submodulePath = regexp.MustCompile(`(?mi)^\s*path\s*=\s*"?(.*?)/?"?\s*$`)

func submoduleGap(dir string, names []string) []Gap {
	if slices.ContainsFunc(names, func(name string) bool { return !filename.IsHidden(name) || name == ".git" }) {
		return nil
	}
	resolved := Disk{}.Real(dir)
	c, relative := checkoutOf(resolved)
	found := c.root != "" && slices.ContainsFunc(c.index().submodules, func(e git.Entry) bool { return e.Path == relative })
	// An archive of a repository has no index, and a container may have no git.
	for above := resolved; !found && above != filepath.Dir(above) && (c.root == "" || above != c.root && c.index().err != nil); {
		above = filepath.Dir(above)
		listed, _ := os.ReadFile(filepath.Join(above, ".gitmodules"))
		found = slices.ContainsFunc(submodulePath.FindAllStringSubmatch(string(listed), -1), func(match []string) bool {
			return filepath.Join(above, match[1]) == resolved
		})
	}
	if !found {
		return nil
	}
	return []Gap{{dir, "is a Git submodule that is not checked out, so nothing in it was read", checkOutSubmodules}}
}

const checkOutSubmodules = "run: git submodule update --init --recursive"
