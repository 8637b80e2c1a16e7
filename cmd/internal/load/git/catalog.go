package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// catalog is what a commit or an index holds, by real path.
type catalog struct {
	*repository
	// id is the commit's, or "" for an index.
	id      string
	entries map[string]*entry
	// folded has the entries by their paths in lower case, if the work tree's file system ignores case.
	folded map[string]*entry
}

// entry is a file, a link, a directory or a submodule.
type entry struct {
	in *catalog
	// path is real, and name is from the top of the repository. id is that of the content, or of a submodule's commit.
	path, name, id string
	mode           fs.FileMode
	children       []*entry
	// skipped is set if Git does not look at the work tree for this, or for something in this directory.
	skipped bool
	// inner lists a submodule when it is first entered, so that those that no cluster reads need not be there.
	inner func() (*catalog, error)
	// read is set once the old side has opened, followed or entered it.
	read atomic.Bool

	compared, loaded sync.Once
	data             []byte
	same             bool
	err              error
}

// list reads a commit, or the index if id is "". It needs none of the files' content.
func (r *Revision) list(repo *repository, id string, skipped bool) (*catalog, error) {
	args := []string{"ls-tree", "-r", "-z", "--full-tree", id}
	if id == "" {
		args = []string{"ls-files", "-v", "--stage", "-z"}
	}
	lines, err := repo.run(args...)
	c := &catalog{repository: repo, id: id, entries: make(map[string]*entry, strings.Count(lines, "\x00"))}
	c.entries[repo.root] = &entry{in: c, path: repo.root, mode: fs.ModeDir, skipped: skipped}
	top := strings.TrimSuffix(repo.root, separator) + separator
	for line := range strings.SplitSeq(lines, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		if len(fields) < 3 {
			continue
		}
		e, mode := &entry{in: c, path: top + name, name: name, id: fields[2], skipped: skipped}, fields[0]
		if id == "" {
			// "S" is for what a sparse checkout leaves out, and lower case for what is assumed to be unchanged.
			mode, e.skipped = fields[1], strings.ContainsAny(fields[0], "Ssh")
		}
		switch mode {
		case "120000":
			e.mode = fs.ModeSymlink
		case "160000":
			e.mode, e.inner = fs.ModeDir, sync.OnceValues(func() (*catalog, error) {
				inner, err := repo.submodule(id, e.name, e.id)
				if err != nil {
					return nil, err
				}
				return r.list(inner, e.id, e.skipped)
			})
		}
		c.add(e)
	}
	if r.ignoresCase {
		c.folded = map[string]*entry{}
		for path, e := range c.entries {
			c.folded[strings.ToLower(path)] = e
		}
	}
	return c, err
}

// add enters a path and the directories above it, which Git does not record.
func (c *catalog) add(e *entry) {
	c.entries[e.path] = e
	dir := filepath.Dir(e.path)
	if c.entries[dir] == nil {
		c.add(&entry{in: c, path: dir, name: filepath.Dir(e.name), mode: fs.ModeDir})
	}
	above := c.entries[dir]
	above.children = append(above.children, e)
	for ; e.skipped && above != nil && !above.skipped; above = c.entries[filepath.Dir(above.path)] {
		above.skipped = true
	}
}

// find returns the entry at a real path, or nil, and the catalog that has it or would have it.
// With an error, the entry is the submodule that cannot be entered.
func (c *catalog) find(path string) (*entry, *catalog, error) {
	for at := path; len(at) >= len(c.root); at = filepath.Dir(at) {
		e := c.entries[at]
		if e == nil && c.folded != nil {
			e = c.folded[strings.ToLower(at)]
		}
		switch {
		case e == nil:
			continue
		case at == path:
			return e, c, nil
		case e.inner != nil:
			inner, err := e.inner()
			if err != nil {
				return e, c, err
			}
			return inner.find(path)
		}
		break
	}
	return nil, c, nil
}

// below returns what a directory or a submodule holds.
func (e *entry) below() ([]*entry, error) {
	if e.inner == nil {
		return e.children, nil
	}
	inner, err := e.inner()
	if err != nil {
		return nil, err
	}
	return inner.entries[inner.root].children, nil
}

// onDisk reports whether the work tree has just this content. It compares by Git's id, and so fetches nothing.
func (e *entry) onDisk() bool {
	// Anything larger is past the limits of an input, and not worth holding.
	const largest = 64 << 20
	e.compared.Do(func() {
		var data []byte
		if target, err := os.Readlink(e.path); err == nil {
			data = []byte(target)
		} else if info, err := os.Stat(e.path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			return
		} else if data, err = os.ReadFile(e.path); err != nil {
			return
		}
		sum := sha1.New()
		if len(e.id) == 2*sha256.Size {
			sum = sha256.New()
		}
		fmt.Fprintf(sum, "blob %d\x00%s", len(data), data)
		e.data, e.same = data, hex.EncodeToString(sum.Sum(nil)) == e.id
	})
	return e.same
}

// content returns a file's text or a link's target. Most are as the work tree has them, and Git is then not asked.
func (e *entry) content() ([]byte, error) {
	if !e.onDisk() {
		e.loaded.Do(func() { e.data, e.err = e.in.blob(e) })
	}
	return e.data, e.err
}
