package scaffold

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/schemas/device"
)

// stablePaths returns the paths that survive a reboot and are known to lead to the device alone, the best first.
// Of a disk that is assumed to be free, and so no path of a multipath device, udev is trusted to link the WWN.
func stablePaths(host *device.Host, d *device.Disk, assumed bool) (paths []string) {
	for _, path := range slices.Concat([]string{d.WWNLink()}, d.IDs(), d.Links) {
		if device.IsByID(path) && host.Rival(d, path) != nil {
			continue
		}
		if !device.IsByID(path) && !strings.HasPrefix(path, "/dev/disk/by-path/") || device.Unstable(path) || slices.Contains(paths, path) {
			continue
		}
		matches, _ := host.Resolve(path)
		trusted := assumed && path == d.WWNLink()
		if trusted {
			matches = slices.DeleteFunc(slices.Clone(matches), func(m device.Match) bool { return !m.Plausible() })
		}
		if len(matches) == 1 && matches[0].Disk == d && (matches[0].Sure() || trusted && matches[0].Probable()) {
			paths = append(paths, path)
		}
	}
	return paths
}

// choosePath drops a disk's paths until the first is one of which lint has no doubt. If none will do, it says why.
func (c *Candidate) choosePath() (obstacle string) {
	if len(c.Paths) == 0 {
		return "it looks blank, but no stable path is known to lead to it" + device.AskLinks
	}
	for ; ; c.Paths = c.Paths[1:] {
		switch doubts := validate.DevicePath(c.Paths[0]); {
		case len(doubts) == 0:
			return ""
		// Another path would only hide whose disk it is.
		case doubts[0].Rule == "system-path", len(c.Paths) == 1:
			return "it looks blank, but lint objects to its path: " + doubts[0].Message
		}
	}
}
