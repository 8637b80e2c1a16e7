package input

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// CheckOutSubmodules is the remedy for a submodule that is not as its repository records it.
const CheckOutSubmodules = "run: git submodule update --init --recursive"

// Gaps finds a submodule that is not checked out, and what a sparse checkout leaves out.
// It runs git only in a sparse checkout, or for an empty directory.
func (d Disk) Gaps(dir string, names []string) (gaps []Gap) {
	resolved := d.Real(dir)
	root, gitDir := checkoutOf(resolved)
	if !slices.ContainsFunc(names, func(name string) bool { return !IsHidden(name) || name == ".git" }) {
		// An archive of a repository has no index, and a container may have no git.
		if index := indexOf(root, gitDir); index.submodules[resolved] || index.err != nil && inGitmodules(resolved) {
			return []Gap{{dir, "is a Git submodule that is not checked out, so nothing in it was read", CheckOutSubmodules}}
		}
	}
	patterns := filepath.Join(gitDir, "info", "sparse-checkout")
	if _, err := os.Stat(patterns); root == "" || err != nil {
		return nil
	}
	index := indexOf(root, gitDir)
	if index.err != nil {
		return []Gap{{dir, "lies in a sparse checkout, and git cannot say what that leaves out (" + index.err.Error() + ")",
			"run lvrender where git works, or if the checkout is no longer sparse, delete " + patterns}}
	}
	for _, name := range index.skipped[resolved] {
		if !slices.Contains(names, name) {
			path, _ := filepath.Rel(root, filepath.Join(resolved, name))
			remedy := "check it out with: git -C " + shellescape.Quote(root) + " sparse-checkout add " + shellescape.Quote(path)
			gaps = append(gaps, Gap{filepath.Join(dir, name), "is left out of this sparse checkout, so it was not read", remedy})
		}
	}
	return gaps
}

// checkoutOf returns the work tree that holds a real directory, or "".
func checkoutOf(dir string) (root, gitDir string) {
	for root = dir; ; root = filepath.Dir(root) {
		gitDir = filepath.Join(root, ".git")
		if _, err := os.Lstat(gitDir); err == nil {
			break
		} else if root == filepath.Dir(root) {
			return "", ""
		}
	}
	// That of a submodule or a second work tree is a file that names the directory.
	if text, err := os.ReadFile(gitDir); err == nil {
		if gitDir = strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")); !filepath.IsAbs(gitDir) {
			gitDir = filepath.Join(root, gitDir)
		}
	}
	return root, gitDir
}

var submodulePath = lazy.Regexp(`(?mi)^\s*path\s*=\s*"?(.*?)/?"?\s*$`)

func inGitmodules(dir string) bool {
	for above := dir; above != filepath.Dir(above); {
		above = filepath.Dir(above)
		listed, _ := os.ReadFile(filepath.Join(above, ".gitmodules"))
		if slices.ContainsFunc(submodulePath().FindAllStringSubmatch(string(listed), -1), func(match []string) bool { return filepath.Join(above, match[1]) == dir }) {
			return true
		}
	}
	return false
}

// index is what a work tree's index says of real directories.
type index struct {
	file       os.FileInfo
	submodules map[string]bool
	// skipped has the names that a sparse checkout leaves out, in whole or in part, and that may hold input.
	skipped map[string][]string
	err     error
}

// lastIndex spares the clusters of a fleet a run of git each.
var lastIndex struct {
	sync.Mutex
	index
}

func indexOf(root, gitDir string) index {
	if root == "" {
		return index{err: os.ErrNotExist}
	}
	lastIndex.Lock()
	defer lastIndex.Unlock()
	file, err := os.Stat(filepath.Join(gitDir, "index"))
	if err != nil {
		return index{}
	}
	// Git replaces the file whenever it changes the index.
	if known := lastIndex.file; os.SameFile(known, file) && known.ModTime().Equal(file.ModTime()) && known.Size() == file.Size() {
		return lastIndex.index
	}
	git := exec.Command("git", "-c", "core.fsmonitor=false", "ls-files", "-t", "--stage", "-z")
	git.Dir, git.Env = root, GitEnvironment()
	lines, err := git.Output()
	found, seen := index{file, map[string]bool{}, map[string][]string{}, err}, map[string]bool{}
	for line := range strings.SplitSeq(string(lines), "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		switch kind := about[:min(len(about), len("S 160000"))]; {
		case kind == "H 160000":
			found.submodules[filepath.Join(root, path)] = true
		case kind == "S 160000", kind == "S 120000" && MayBeDirectory(path), strings.HasPrefix(kind, "S") && IsManifest(path):
			for ; !seen[path] && !IsHidden(filepath.Base(path)); path = filepath.Dir(path) {
				dir := filepath.Join(root, filepath.Dir(path))
				seen[path], found.skipped[dir] = true, append(found.skipped[dir], filepath.Base(path))
			}
		}
	}
	lastIndex.index = found
	return found
}

// GitEnvironment makes git use the repository that it runs in. A hook's environment names the one that runs the hook.
func GitEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
}
