package machine

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const scratchPrefix = "run-"

// newScratch makes a directory in parent for one run, and returns the function
// that removes it. A run that was killed could not remove its own, so each run
// locks its directory, and those that nobody has locked are removed here.
func newScratch(parent string) (dir string, remove func(), err error) {
	// This keeps two runs from finding each other's directory made but not yet locked.
	turn, err := lock(parent, syscall.LOCK_EX)
	if err != nil {
		return "", nil, err
	}
	defer turn.Close()
	entries, err := os.ReadDir(parent)
	if err != nil {
		return "", nil, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		if abandoned, err := lock(filepath.Join(parent, entry.Name()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			discard(abandoned)
		}
	}
	if dir, err = os.MkdirTemp(parent, scratchPrefix); err != nil {
		return "", nil, err
	}
	own, err := lock(dir, syscall.LOCK_EX)
	if err != nil {
		return "", nil, err
	}
	return dir, func() { discard(own) }, nil
}

// lock opens and locks a directory. The lock ends when the file is closed or the process ends.
func lock(dir string, how int) (*os.File, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// discard removes a locked directory. What it cannot remove, the next run will try again.
func discard(locked *os.File) {
	_ = os.RemoveAll(locked.Name())
	locked.Close()
}
