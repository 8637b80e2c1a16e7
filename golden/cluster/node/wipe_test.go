//go:build node

package node

import "testing"

func (s *site) testForceWipe(t *testing.T) {
	mounted, plain := splitDisk+"-part4", splitDisk+"-part3"
	in := s.input(volume("db",
		forceWiped(block("wiped", xfsDisk, emptyTableDisk, usedMultipath, splitDisk, mounted, lvmDisk)),
		block("plain", plain)))
	s.provision(t, in, xfsDisk, emptyTableDisk, usedMultipath, plain)

	for _, path := range []string{xfsDisk, emptyTableDisk, usedMultipath} {
		if before, now := s.device(t, path).signatures, s.holds(t, path); before == "" || now != "" {
			t.Errorf("%s held %q and holds %q, want it to have lost a signature", path, before, now)
		}
	}
	for _, path := range []string{splitDisk, mounted, lvmDisk, plain} {
		if before, now := s.device(t, path).signatures, s.holds(t, path); before == "" || now != before {
			t.Errorf("%s held %q and holds %q, want it to have kept a signature", path, before, now)
		}
	}
	if pvs := s.pvs(t); len(pvs) != 4 {
		t.Errorf("there are %d PVs, want none for the partitioned disk, the mounted partition and the LVM member", len(pvs))
	}

	// Force wipe that stays in Git must spare what is written later.
	s.writeTable(t, xfsDisk)
	s.provision(t, in, xfsDisk)
	if !s.hasTable(t, xfsDisk) {
		t.Error("another sync has wiped a disk that has its PV")
	}
}
