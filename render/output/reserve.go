package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lvrender/lvrender/render/internal/dirlock"
)

// Reserve keeps other runs out of a fleet's directory until release is called,
// so that all its clusters come from one run. Meanwhile the caller may use
// WriteDir on the directories within it, but not on dir itself.
func Reserve(dir string) (release func(), err error) {
	var created []string
	for {
		lock, err := dirlock.Acquire(dir)
		if err == nil {
			return func() {
				// A run that wrote nothing leaves nothing. Remove refuses a directory that has entries.
				for _, path := range created {
					_ = os.Remove(path)
				}
				lock.Release()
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
