package output

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Half a directory, committed and synced, would prune the rest from a cluster.
// So the new one is built beside the old, and the two are exchanged in one step.

// commits is held for reading while a directory changes.
var commits sync.RWMutex

// Settle waits for the directories that are being written, and lets no more
// start. A program calls it before it exits on a signal.
func Settle() { commits.Lock() }

// errOvertaken means that another run created the directory while this one was building it.
var errOvertaken = errors.New("another run created it first")

func (p *update) commit() error {
	commits.RLock()
	defer commits.RUnlock()
	parent := filepath.Dir(p.dir)
	if !p.exists {
		return p.create(parent)
	}
	if entries, ok := p.exchangeable(); ok {
		// The new directory is locked too, so the next run waits until the old one is cleared away.
		release := func() {}
		defer func() { release() }()
		err := p.staged(parent, func(stage string) (err error) {
			if release, err = lock(stage); err != nil {
				return err
			}
			return p.exchange(stage, entries)
		})
		if err == nil {
			return nil
		}
	}
	// A mount point, a read-only parent or another file system leaves renaming file by file.
	return p.staged(p.dir, p.renameEach)
}

func (p *update) create(parent string) error {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return err
	}
	err := p.staged(parent, func(stage string) error { return os.Rename(stage, p.dir) })
	if errors.Is(err, fs.ErrExist) {
		return errOvertaken
	}
	return err
}

// scratchIn names the hidden directory in which the run that has the lock builds.
// The name is always the same, so that the next run finds what a killed one left.
func (p *update) scratchIn(parent string) string {
	if parent == p.dir {
		return filepath.Join(parent, ".lvrender-stage")
	}
	return filepath.Join(parent, fmt.Sprintf(".lvrender-%.8x", sha256.Sum256([]byte(filepath.Base(p.dir)))))
}

// clearLeftovers removes what a killed run was building. What cannot be removed does no harm.
func (p *update) clearLeftovers() {
	if p.exists {
		_ = os.RemoveAll(p.scratchIn(filepath.Dir(p.dir)))
		_ = os.RemoveAll(p.scratchIn(p.dir))
	}
}

// staged writes the changed files to a hidden directory within parent, and calls finish on it.
func (p *update) staged(parent string, finish func(stage string) error) (err error) {
	scratch := p.scratchIn(parent)
	if !p.exists || os.Mkdir(scratch, 0o700) != nil {
		if scratch, err = os.MkdirTemp(parent, ".lvrender-"); err != nil {
			return err
		}
	}
	defer os.RemoveAll(scratch)
	// Unlike the scratch directory around it, this one gets the permissions of any new directory.
	stage := filepath.Join(scratch, "stage")
	if err := os.Mkdir(stage, 0o777); err != nil {
		return err
	}
	for name, content := range p.write {
		if err := p.step(os.WriteFile(filepath.Join(stage, name), content, 0o666)); err != nil {
			return err
		}
	}
	return p.step(finish(stage))
}

// step passes on the outcome of one change to the disk.
func (p *update) step(err error) error {
	if p.afterStep != nil {
		p.afterStep()
	}
	return err
}

// exchangeable reports whether a new directory can take the old one's place unnoticed.
func (p *update) exchangeable() ([]os.DirEntry, bool) {
	entries, err := os.ReadDir(p.dir)
	if err != nil || len(p.write)+len(p.remove) == 1 || slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return !entry.Type().IsRegular() }) {
		return nil, false
	}
	// A shell that stands in the old directory would be left in a deleted one.
	working, err := os.Stat(".")
	target, targetErr := os.Stat(p.dir)
	return entries, err == nil && targetErr == nil && !os.SameFile(working, target)
}

func (p *update) exchange(stage string, entries []os.DirEntry) error {
	known := map[string]bool{}
	for _, entry := range entries {
		known[entry.Name()] = true
		// A hard link keeps the file's inode and time.
		if _, removed := slices.BinarySearch(p.remove, entry.Name()); !removed && p.write[entry.Name()] == nil {
			if err := p.step(os.Link(filepath.Join(p.dir, entry.Name()), filepath.Join(stage, entry.Name()))); err != nil {
				return err
			}
		}
	}
	if err := exchangeDirs(stage, p.dir); err != nil {
		return err
	}
	// The old directory is about to be deleted, and another program may have added to it meanwhile.
	// The update is done, so nothing here may report it as failed.
	old, _ := os.ReadDir(stage)
	for _, entry := range old {
		if name := entry.Name(); !known[name] && p.write[name] == nil {
			_ = os.Rename(filepath.Join(stage, name), filepath.Join(p.dir, name))
		}
	}
	return nil
}

// renameEach keeps every file of ours in the kustomization at all times: a new
// one is listed before it arrives, and an old one until it has gone. If the run
// is killed, the next one therefore knows which files to replace or remove.
func (p *update) renameEach(stage string) error {
	move := func(from, to string) error {
		return p.step(os.Rename(filepath.Join(stage, from), filepath.Join(p.dir, to)))
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.write)), func(name string) bool { return name == IndexName })
	if both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, p.listed)))); len(both) > len(p.listed) {
		const interim = "interim"
		if err := os.WriteFile(filepath.Join(stage, interim), indexOf(both), 0o666); err != nil {
			return err
		}
		if err := move(interim, IndexName); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := move(name, name); err != nil {
			return err
		}
	}
	for _, name := range p.remove {
		if err := p.step(os.Remove(filepath.Join(p.dir, name))); err != nil {
			return err
		}
	}
	if p.write[IndexName] == nil {
		return nil
	}
	return move(IndexName, IndexName)
}
