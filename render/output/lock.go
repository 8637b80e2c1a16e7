package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// patience keeps a stopped process from hanging every later run.
var patience = 5 * time.Minute

// lock waits for the other runs that use dir. The lock is the kernel's, on the directory itself, so it
// adds no file and ends with its process. The error is fs.ErrNotExist when there is no such directory.
func lock(dir string) (release func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		// Opening anything else, such as a named pipe, could block.
		if info, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) && (err != nil || !info.IsDir()) {
			return func() {}, fmt.Errorf("%s is not a directory; give -o one", dir)
		}
		turn := flock.New(dir, flock.SetFlag(os.O_RDONLY))
		if _, err := turn.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			return func() {}, fmt.Errorf("another process has kept %s locked for %v; run this again once that lvrender has finished", dir, patience)
		} else if err != nil {
			return func() {}, fmt.Errorf("%s cannot be locked against other runs (%w); give -o a directory on a file system that has locks", dir, err)
		}
		release = func() { _ = turn.Close() } // Nothing was written through it.
		// The run before may have put a new directory in the place of the one that was opened.
		locked, _ := turn.Stat()
		if current, _ := os.Stat(dir); os.SameFile(locked, current) {
			return release, nil
		}
		release()
	}
}

// Hold keeps the runs that write dir waiting until release is called, so that a reader never sees half of each state.
// A directory that does not exist needs no holding.
func Hold(dir string) (release func(), err error) {
	if release, err = lock(dir); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return release, err
}

// Reserve keeps other runs out of a fleet's directory until release is called,
// so that all its clusters come from one run. Meanwhile the caller may use
// WriteDir on the directories within it, but not on dir itself.
func Reserve(dir string) (release func(), err error) {
	var created []string
	for {
		unlock, err := lock(dir)
		if err == nil {
			return func() {
				// A run that wrote nothing leaves nothing. Remove refuses a directory that has entries.
				for _, path := range created {
					_ = os.Remove(path)
				}
				unlock()
			}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for path := filepath.Clean(dir); isAbsent(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
			created = append(created, path)
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
	}
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
