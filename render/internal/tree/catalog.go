package tree

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/git"
)

// catalog is the entries of a commit or an index, as directories. The top is ".".
type catalog struct {
	repository *git.Repository
	// commit is "" for an index.
	commit   string
	entries  map[string]git.Entry
	children map[string][]string

	mutex sync.Mutex
	// submodules has those that were entered, and expected the files that were fetched.
	submodules map[string]submodule
	expected   map[string]bool
}

type submodule struct {
	*catalog
	err error
}

func newCatalog(repository *git.Repository, commit string, entries []git.Entry) *catalog {
	c := &catalog{
		repository: repository, commit: commit, entries: make(map[string]git.Entry, len(entries)), children: map[string][]string{".": nil},
		submodules: map[string]submodule{}, expected: map[string]bool{},
	}
	for _, entry := range entries {
		c.entries[entry.Path] = entry
		for path, known := entry.Path, false; !known; path = filepath.Dir(path) {
			dir := filepath.Dir(path)
			_, known = c.children[dir]
			c.children[dir] = append(c.children[dir], filepath.Base(path))
		}
	}
	return c
}

// submodule lists one when it is first entered, so that those that no cluster reads need not be there.
func (c *catalog) submodule(entry git.Entry) (*catalog, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	inner, known := c.submodules[entry.Path]
	if !known {
		var repository *git.Repository
		var entries []git.Entry
		if repository, inner.err = c.repository.Submodule(c.commit, entry.Path, entry.ID); inner.err == nil {
			entries, inner.err = repository.Entries(entry.ID)
			inner.catalog = newCatalog(repository, entry.ID, entries)
		}
		c.submodules[entry.Path] = inner
	}
	return inner.catalog, inner.err
}

func (c *catalog) close() {
	for _, inner := range c.submodules {
		if inner.catalog != nil {
			inner.close()
		}
	}
	c.repository.Close()
}

// child returns the path of a name in dir, in the catalog's own spelling.
func (c *catalog) child(dir, name string) (string, bool) {
	path := filepath.Join(dir, name)
	_, isEntry := c.entries[path]
	if _, isDir := c.children[path]; isEntry || isDir {
		return path, true
	}
	at := slices.IndexFunc(c.children[dir], func(other string) bool { return strings.EqualFold(other, name) })
	if at < 0 || !c.repository.IgnoresCase() {
		return "", false
	}
	return filepath.Join(dir, c.children[dir][at]), true
}

// mayHoldInput reports whether reading the directory above a path could take anything from it.
func (c *catalog) mayHoldInput(path string) bool {
	if filename.IsHidden(filepath.Base(path)) {
		return false
	}
	if entry, ok := c.entries[path]; ok {
		return filename.IsManifest(path) || entry.IsSubmodule() || entry.IsLink() && filename.MayBeDirectory(path)
	}
	return slices.ContainsFunc(c.children[path], func(name string) bool { return c.mayHoldInput(filepath.Join(path, name)) })
}

// firstRead returns the files that reading a path is sure to open: a kustomization, or else all manifests.
func (c *catalog) firstRead(path string) []git.Entry {
	if entry, ok := c.entries[path]; ok {
		if entry.IsSubmodule() {
			return nil
		}
		return []git.Entry{entry}
	}
	names := c.children[path]
	if at := slices.IndexFunc(names, filename.IsKustomization); at >= 0 {
		names = names[at : at+1]
	}
	var entries []git.Entry
	for _, name := range names {
		if below := filepath.Join(path, name); c.mayHoldInput(below) {
			entries = append(entries, c.firstRead(below)...)
		}
	}
	return entries
}

// fetch gets those of the entries in one request that were not asked for before, and that the work tree cannot supply.
func (c *catalog) fetch(entries []git.Entry) {
	c.mutex.Lock()
	entries = slices.DeleteFunc(entries, func(entry git.Entry) bool {
		before := c.expected[entry.Path]
		c.expected[entry.Path] = true
		return before
	})
	c.mutex.Unlock()
	entries = slices.DeleteFunc(entries, func(entry git.Entry) bool { _, same := c.onDisk(entry); return same })
	if len(entries) > 1 {
		c.repository.Fetch(entries)
	}
}
