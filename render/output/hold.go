package output

import (
	"errors"
	"io/fs"

	"github.com/lvrender/lvrender/render/internal/dirlock"
)

// Hold keeps the runs that write dir waiting until release is called, so that a reader never sees half of each state.
// A directory that does not exist needs no holding.
func Hold(dir string) (release func(), err error) {
	lock, err := dirlock.Acquire(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return lock.Release, err
}
