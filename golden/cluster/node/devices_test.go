//go:build node

package node

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// blockDevice is what the machine itself says of a device. None of it passes through lvrender.
type blockDevice struct {
	Name     string        `json:"kname"`
	Type     string        `json:"type"`
	Size     int64         `json:"size"`
	Children []blockDevice `json:"children"`

	// paths are the kernel's name for it and the links that udev has made.
	paths []string
	// signatures are those of its filesystem, partition table and the like, before any test.
	signatures string
}

// deviceTypes are the types of the machine's devices.
var deviceTypes = []string{"disk", "part", "lvm", "mpath"}

// isPath reports whether the device is one way to a multipath device.
func (d blockDevice) isPath() bool { return len(d.Children) > 0 && d.Children[0].Type == "mpath" }

// survey lists the devices. Their order is that of their by-path links, or
// whatever comes first, since the kernel's names differ from boot to boot.
// It leaves out loop devices, with which the kubelet holds the raw disks of pods.
func (s *site) survey(t *testing.T) []blockDevice {
	t.Helper()
	var tree struct {
		Devices []blockDevice `json:"blockdevices"`
	}
	must(t, json.Unmarshal([]byte(s.Shell(t, "lsblk --exclude 7 --json --bytes --paths --tree --output KNAME,TYPE,SIZE")), &tree))
	var devices []blockDevice
	for queue := tree.Devices; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		if !slices.ContainsFunc(devices, func(d blockDevice) bool { return d.Name == queue[0].Name }) {
			devices = append(devices, queue[0])
		}
	}
	// A link that names a UUID would differ from run to run.
	links := strings.Fields(s.Shell(t, `find /dev/disk/by-id /dev/disk/by-path /dev/mapper /dev/data -type l ! -name '*uuid-*' | sort`))
	targets, signatures := s.resolve(t, links), s.signatures(t, devices)
	for i := range devices {
		d := &devices[i]
		for _, link := range links {
			if targets[link] == d.Name {
				d.paths = append(d.paths, link)
			}
		}
		d.paths, d.signatures = append(d.paths, d.Name), signatures[d.Name]
	}
	slices.SortFunc(devices, func(a, b blockDevice) int { return strings.Compare(a.paths[0], b.paths[0]) })
	return devices
}

// resolve maps each path to the device that it leads to. One that leads nowhere maps to no device's name.
func (s *site) resolve(t *testing.T, paths []string) map[string]string {
	t.Helper()
	targets := map[string]string{}
	if len(paths) > 0 {
		for i, target := range strings.Fields(s.Shell(t, `realpath --canonicalize-missing -- "$@"`, paths...)) {
			targets[paths[i]] = target
		}
	}
	return targets
}

// device returns the device that has this path.
func (s *site) device(t *testing.T, path string) blockDevice {
	t.Helper()
	i := slices.IndexFunc(s.devices, func(d blockDevice) bool { return slices.Contains(d.paths, path) })
	if i < 0 {
		t.Fatalf("the machine has no %s", path)
	}
	return s.devices[i]
}

// signatures reads what the devices hold now, by their names. It leaves out the
// paths of a multipath device, whose caches do not see what is written to it.
func (s *site) signatures(t *testing.T, devices []blockDevice) map[string]string {
	t.Helper()
	found := map[string]string{}
	for line := range strings.Lines(s.Shell(t, `wipefs --no-act --noheadings --output DEVICE,TYPE "$@"`, names(devices)...)) {
		name, signature, _ := strings.Cut(line, " ")
		found["/dev/"+name] = strings.TrimSpace(found["/dev/"+name] + " " + strings.TrimSpace(signature))
	}
	return found
}

func names(devices []blockDevice) []string {
	var names []string
	for _, d := range devices {
		if !d.isPath() {
			names = append(names, d.Name)
		}
	}
	return names
}

// holds returns the signatures that one device has now.
func (s *site) holds(t *testing.T, path string) string {
	t.Helper()
	d := s.device(t, path)
	return s.signatures(t, []blockDevice{d})[d.Name]
}

// saveHeads keeps the first MiB of each device, which is where a signature is written or erased.
func (s *site) saveHeads(t *testing.T) {
	t.Helper()
	s.Shell(t, `mkdir -p /heads/dev; for device; do head -c 1M "$device" >"/heads$device"; done`, names(s.devices)...)
}

// restoreHeads gives each device its first signatures back.
func (s *site) restoreHeads(t *testing.T) {
	t.Helper()
	now := s.signatures(t, s.devices)
	changed := slices.DeleteFunc(slices.Clone(s.devices), func(d blockDevice) bool { return now[d.Name] == d.signatures })
	if len(changed) == 0 {
		return
	}
	s.Shell(t, `for device; do dd status=none bs=1M conv=fsync if="/heads$device" of="$device"; done`, names(changed)...)
	s.refreshUdev(t, changed)
}

// refreshUdev brings udev's database up to date, from which lsblk takes a device's filesystem.
func (s *site) refreshUdev(t *testing.T, devices []blockDevice) {
	t.Helper()
	s.Shell(t, `udevadm trigger --action=change "$@"; udevadm settle --timeout 900`, names(devices)...)
}
