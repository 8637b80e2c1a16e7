package tree

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/git"
)

// listing is the entries of a commit or an index, as directories. The top is ".".
type listing struct {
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
	*listing
	err error
}

func newListing(repository *git.Repository, commit string, entries []git.Entry) *listing {
	l := &listing{
		repository: repository, commit: commit, entries: make(map[string]git.Entry, len(entries)), children: map[string][]string{".": nil},
		submodules: map[string]submodule{}, expected: map[string]bool{},
	}
	for _, entry := range entries {
		l.entries[entry.Path] = entry
		for path, known := entry.Path, false; !known; path = filepath.Dir(path) {
			dir := filepath.Dir(path)
			_, known = l.children[dir]
			l.children[dir] = append(l.children[dir], filepath.Base(path))
		}
	}
	return l
}

// submodule lists one when it is first entered, so that those that no cluster reads need not be there.
func (l *listing) submodule(entry git.Entry) (*listing, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	inner, known := l.submodules[entry.Path]
	if !known {
		var repository *git.Repository
		var entries []git.Entry
		if repository, inner.err = l.repository.Submodule(l.commit, entry.Path, entry.ID); inner.err == nil {
			entries, inner.err = repository.Entries(entry.ID)
			inner.listing = newListing(repository, entry.ID, entries)
		}
		l.submodules[entry.Path] = inner
	}
	return inner.listing, inner.err
}

func (l *listing) close() {
	for _, inner := range l.submodules {
		if inner.listing != nil {
			inner.close()
		}
	}
	l.repository.Close()
}

// child returns the path of a name in dir, in the listing's own spelling.
func (l *listing) child(dir, name string) (string, bool) {
	path := filepath.Join(dir, name)
	_, isEntry := l.entries[path]
	if _, isDir := l.children[path]; isEntry || isDir {
		return path, true
	}
	at := slices.IndexFunc(l.children[dir], func(other string) bool { return strings.EqualFold(other, name) })
	if at < 0 || !l.repository.IgnoresCase() {
		return "", false
	}
	return filepath.Join(dir, l.children[dir][at]), true
}

// mayHoldInput reports whether reading the directory above a path could take anything from it.
func (l *listing) mayHoldInput(path string) bool {
	if filename.IsHidden(filepath.Base(path)) {
		return false
	}
	if entry, ok := l.entries[path]; ok {
		return filename.IsManifest(path) || entry.IsSubmodule() || entry.IsLink() && filename.MayBeDirectory(path)
	}
	return slices.ContainsFunc(l.children[path], func(name string) bool { return l.mayHoldInput(filepath.Join(path, name)) })
}

// firstRead returns the files that reading a path is sure to open: a kustomization, or else all manifests.
func (l *listing) firstRead(path string) []git.Entry {
	if entry, ok := l.entries[path]; ok {
		if entry.IsSubmodule() {
			return nil
		}
		return []git.Entry{entry}
	}
	names := l.children[path]
	if at := slices.IndexFunc(names, filename.IsKustomization); at >= 0 {
		names = names[at : at+1]
	}
	var entries []git.Entry
	for _, name := range names {
		if below := filepath.Join(path, name); l.mayHoldInput(below) {
			entries = append(entries, l.firstRead(below)...)
		}
	}
	return entries
}

// fetch gets those of the entries in one request that were not asked for before, and that the work tree cannot supply.
func (l *listing) fetch(entries []git.Entry) {
	l.mutex.Lock()
	entries = slices.DeleteFunc(entries, func(entry git.Entry) bool {
		before := l.expected[entry.Path]
		l.expected[entry.Path] = true
		return before
	})
	l.mutex.Unlock()
	entries = slices.DeleteFunc(entries, func(entry git.Entry) bool { _, same := l.onDisk(entry); return same })
	if len(entries) > 1 {
		l.repository.Fetch(entries)
	}
}
