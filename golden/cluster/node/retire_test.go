//go:build node

package node

import (
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
)

// unlist gives two disks a PV and data, and takes one of them out of Git. It
// returns that one's PV, and a check that the other is as it was.
func (s *site) unlist(t *testing.T) (pv *corev1.PersistentVolume, checkOther func()) {
	t.Helper()
	pvs := s.provision(t, s.input(volume("db", block("db", blankDisk, secondDisk))), blankDisk, secondDisk)
	s.writeTable(t, blankDisk)
	s.writeTable(t, secondDisk)
	s.provision(t, s.input(volume("db", block("db", secondDisk))), blankDisk, secondDisk)
	return pvs[0], func() {
		t.Helper()
		s.settle(t)
		if left := s.pvs(t); len(left) != 1 || left[0].UID != pvs[1].UID {
			t.Errorf("the PVs are %v, want only %s, untouched", left, pvs[1].Name)
		}
		if !s.hasTable(t, secondDisk) || !s.hasSymlink(t, pvs[1]) {
			t.Error("the disk that was not retired has lost its data or its symlink")
		}
	}
}

func (s *site) retire(t *testing.T, pv *corev1.PersistentVolume, mode string) {
	t.Helper()
	s.plugin(t, "retire", "--pv", pv.Name, mode, "--yes", "--timeout", machine.Patience.Limit.String()).Must(t)
}

func (s *site) testRetireErase(t *testing.T) {
	pv, checkOther := s.unlist(t)
	s.retire(t, pv, "--erase")
	checkOther()
	if got := s.holds(t, blankDisk); got != "" || s.hasTable(t, blankDisk) {
		t.Errorf("the erased disk holds %q, or its data can be read", got)
	}
	if s.hasSymlink(t, pv) {
		t.Error("the symlink is still there")
	}
	s.provision(t, s.input(volume("next", block("next", blankDisk))), blankDisk)
}

func (s *site) testRetireKeepData(t *testing.T) {
	pv, checkOther := s.unlist(t)
	s.retire(t, pv, "--keep-data")
	checkOther()
	if s.hasSymlink(t, pv) {
		t.Error("the symlink is still there")
	}
	// This is what the mode is for: moving a disk, with its data, to another class.
	s.provision(t, s.input(volume("next", block("next", blankDisk))), blankDisk)
	if !s.hasTable(t, blankDisk) {
		t.Error("the data has gone")
	}
}

func (s *site) testRetireGone(t *testing.T) {
	pv, checkOther := s.unlist(t)
	putBack := s.pull(t, blankDisk)
	defer putBack()
	s.retire(t, pv, "--gone")
	putBack()
	checkOther()
	if !s.hasTable(t, blankDisk) {
		t.Error("the data has gone")
	}
	if s.hasSymlink(t, pv) {
		t.Error("the symlink is still there")
	}
}

// pull takes a SCSI disk out of the machine, and returns the function that puts it back.
func (s *site) pull(t *testing.T, path string) func() {
	t.Helper()
	s.Shell(t, `echo 1 >"/sys/block/$1/device/delete"; udevadm settle --timeout 900; test ! -e "$2"`, filepath.Base(s.device(t, path).Name), path)
	return func() {
		t.Helper()
		s.Shell(t, `test -e "$1" || for host in /sys/bus/virtio/devices/*/host*/scsi_host/*; do echo '- - -' >"$host/scan"; done
udevadm wait --settle --timeout 900 "$1"`, path)
		// Its name may be another by now, and its saved head must follow.
		old := s.device(t, path).Name
		if name := s.resolve(t, []string{path})[path]; name != old {
			s.Shell(t, `mv "/heads$1" "/heads$2"`, old, name)
			for i, d := range s.devices {
				if d.Name == old {
					s.devices[i].Name, d.paths[len(d.paths)-1] = name, name
				}
			}
		}
	}
}

// writeTable makes a filesystem with one file on a disk.
func (s *site) writeTable(t *testing.T, path string) {
	t.Helper()
	s.Shell(t, `mkdir -p /rows; echo "$2" >/rows/table; mkfs.ext4 -q -F -O ^has_journal -d /rows "$1" 16M`, path, rows)
	if !s.hasTable(t, path) {
		t.Fatalf("what was written to %s cannot be read", path)
	}
}

// hasTable reads that file from the disk itself, past every cache.
func (s *site) hasTable(t *testing.T, path string) bool {
	t.Helper()
	return strings.Contains(s.Shell(t, `test -b "$1"; debugfs -D -R 'cat /table' "$1"`, path), rows)
}

func (s *site) hasSymlink(t *testing.T, pv *corev1.PersistentVolume) bool {
	t.Helper()
	return s.Shell(t, `if test -L "$1"; then echo yes; fi`, pv.Spec.Local.Path) != ""
}
