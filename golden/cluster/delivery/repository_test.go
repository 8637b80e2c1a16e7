//go:build argo || flux

package delivery

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// repository is a user's checkout, which starts as a copy of an example.
type repository struct{ dir, url string }

func example(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(controlplane.Root(t), "examples", name)
}

// newRepository makes the repository in the folder that a Git server serves at an address.
func newRepository(t *testing.T, served, address, name, from string) repository {
	t.Helper()
	r := repository{dir: t.TempDir(), url: address + "/" + name + ".git"}
	must(t, os.CopyFS(r.dir, os.DirFS(example(t, from))))
	run(t, served, "git", "init", "--bare", "--initial-branch=main", name+".git")
	r.git(t, "init", "--initial-branch=main")
	return r
}

func (r repository) git(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, r.dir, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

// push commits all that has changed, and returns the commit.
func (r repository) push(t *testing.T) string {
	t.Helper()
	r.git(t, "add", "--all")
	r.git(t, "commit", "--message", t.Name())
	r.git(t, "push", r.url, "main")
	return r.git(t, "rev-parse", "HEAD")
}

// publish renders the input, as the manual says to, and pushes both.
func (r repository) publish(t *testing.T) string {
	t.Helper()
	run(t, r.dir, "lvrender", "render", "storage", "-o", "rendered")
	return r.push(t)
}

// revert undoes the last commit with a new one.
func (r repository) revert(t *testing.T) string {
	t.Helper()
	r.git(t, "revert", "--no-commit", "HEAD")
	return r.push(t)
}

func (r repository) write(t *testing.T, file, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(r.dir, file), []byte(text), 0o644))
}

// edit replaces texts in a file, as [replaced] does.
func (r repository) edit(t *testing.T, file string, pairs ...string) {
	t.Helper()
	r.write(t, file, replaced(t, read(t, r.dir, file), pairs...))
}

// addDisk lists one more disk in the volume of the example.
func (r repository) addDisk(t *testing.T, id string) {
	t.Helper()
	r.edit(t, "storage/volumes.yaml", "devicePaths:\n", "devicePaths:\n    - /dev/disk/by-id/"+id+"\n")
}

var placeholder = regexp.MustCompile(`https://git\.example\.com/\S+`)

// manifest returns a file of the example, with this repository's address and with more texts replaced.
func (r repository) manifest(t *testing.T, file string, pairs ...string) string {
	t.Helper()
	return replaced(t, placeholder.ReplaceAllString(read(t, r.dir, file), r.url), pairs...)
}
