//go:build !linux && !darwin

package dirlock

import "os"

func flock(*os.File) (taken, supported bool) { return false, false }
