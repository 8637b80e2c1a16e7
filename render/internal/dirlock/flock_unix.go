//go:build linux || darwin

package dirlock

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// flock takes the lock on a file if it is free.
func flock(file *os.File) (taken, supported bool) {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	return err == nil, err == nil || errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR)
}
