// Package dirlock makes the runs that use one directory take turns.
//
// The lock is the kernel's, on the directory itself. No file is added for it,
// and it ends with its process, so a killed run blocks no later one.
package dirlock

import (
	"errors"
	"fmt"
	"os"
	"time"
)

// patience keeps a stopped process from hanging every later run.
var patience = 5 * time.Minute

// Lock is one run's turn at a directory.
type Lock struct {
	// dir is nil where the file system has no locks.
	dir *os.File
}

// Acquire waits for the other runs that use dir. Its error is fs.ErrNotExist
// when there is no such directory.
func Acquire(dir string) (Lock, error) {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		lock, busy, err := try(dir)
		if err != nil || !busy {
			return lock, err
		}
		if time.Now().After(deadline) {
			return Lock{}, fmt.Errorf("another process has kept %s locked for %v; run this again once that lvrender has finished", dir, patience)
		}
		time.Sleep(pause)
	}
}

func try(dir string) (lock Lock, busy bool, err error) {
	// Opening anything else, such as a named pipe, could block.
	if info, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		return Lock{}, false, err
	} else if err != nil || !info.IsDir() {
		return Lock{}, false, fmt.Errorf("%s is not a directory; give -o one", dir)
	}
	file, err := os.Open(dir)
	if err != nil {
		return Lock{}, false, err
	}
	taken, supported := flock(file)
	if taken && isAt(file, dir) {
		return Lock{file}, false, nil
	}
	return Lock{}, supported, file.Close()
}

// isAt is false when the run before has put a new directory in the place of the one that was opened.
func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	current, currentErr := os.Stat(path)
	return err == nil && currentErr == nil && os.SameFile(opened, current)
}

// Exclusive reports whether other runs really are kept out. They are not on a
// file system without locks, where a run goes ahead as if it were alone.
func (l Lock) Exclusive() bool { return l.dir != nil }

// Release ends the turn.
func (l Lock) Release() {
	if l.dir != nil {
		_ = l.dir.Close() // Nothing was written through it.
	}
}
