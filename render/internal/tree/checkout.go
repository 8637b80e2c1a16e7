package tree

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/internal/git"
)

// checkout is a work tree. The zero value is none.
type checkout struct {
	root, gitDir string
}

// checkoutOf returns the work tree that holds a real directory, and the directory's path in it.
func checkoutOf(dir string) (c checkout, relative string) {
	for root := dir; ; root = filepath.Dir(root) {
		gitDir := filepath.Join(root, ".git")
		if _, err := os.Lstat(gitDir); err == nil {
			// That of a submodule or a second work tree is a file that names the directory.
			if text, err := os.ReadFile(gitDir); err == nil {
				if gitDir = strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")); !filepath.IsAbs(gitDir) {
					gitDir = filepath.Join(root, gitDir)
				}
			}
			relative, _ = within(root, dir)
			return checkout{root, gitDir}, relative
		}
		if root == filepath.Dir(root) {
			return checkout{}, ""
		}
	}
}

var sparseSetting = regexp.MustCompile(`(?mi)^\s*sparseCheckout\s*=\s*(\w+)`)

// configuredSparse is needed since "git sparse-checkout disable" leaves its patterns behind.
func (c checkout) configuredSparse() bool {
	for _, name := range []string{"config.worktree", "config"} {
		text, _ := os.ReadFile(filepath.Join(c.gitDir, name))
		if match := sparseSetting.FindSubmatch(text); match != nil {
			return string(match[1]) == "true"
		}
	}
	return false
}

// index is what a work tree's index says, as long as its file is the same.
type index struct {
	root       string
	file       os.FileInfo
	skipped    *catalog
	submodules []git.Entry
	err        error
}

// lastIndex spares the clusters of a fleet a run of git each.
var lastIndex struct {
	sync.Mutex
	index
}

func (c checkout) index() index {
	lastIndex.Lock()
	defer lastIndex.Unlock()
	file, err := os.Stat(filepath.Join(c.gitDir, "index"))
	if err != nil {
		return index{skipped: newCatalog(nil, "", nil)}
	}
	// Git replaces the file whenever it changes the index.
	if known := lastIndex.index; known.root == c.root && os.SameFile(known.file, file) && known.file.ModTime().Equal(file.ModTime()) && known.file.Size() == file.Size() {
		return known
	}
	listed, err := git.At(context.Background(), c.root).Index()
	lastIndex.index = index{c.root, file, newCatalog(nil, "", listed.Skipped), listed.Submodules(), err}
	return lastIndex.index
}
