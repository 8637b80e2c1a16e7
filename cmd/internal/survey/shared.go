package survey

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/schemas/device"
)

// The diskmaker knows a device only by its own symlinks. This file finds the storage that it would give away a second time.

// findShared tells each disk that may get a PV what else uses its storage.
func (n *nodeRun) findShared() {
	users := map[*device.Disk]string{}
	for _, pv := range n.Node.OtherPVs {
		matches, _ := n.Node.Resolve(pv.Spec.Local.Path)
		for _, m := range matches {
			if m.Probable() {
				users[m.Disk] = pv.Name + ", a PV that no diskmaker made"
			}
		}
	}
	byWWN := map[string][]*Fate{}
	for _, f := range n.Fates {
		if f.PV != nil {
			users[f.Disk] = f.PV.Name
		}
		if wwn := f.usedWWN(); wwn != "" {
			byWWN[wwn] = append(byWWN[wwn], f)
		}
	}
	for _, f := range n.Fates {
		if f.PV != nil || len(f.Wishes) == 0 {
			continue
		}
		if users[f.Disk] != "" {
			f.Shared = "it is the disk of " + users[f.Disk]
		}
		for whole := f.Disk.Parent; whole != nil && f.Shared == ""; whole = whole.Parent {
			if users[whole] != "" {
				f.Shared = "it lies within " + whole.String() + ", the disk of " + users[whole]
			}
		}
		// A path that may lead to any of several twins leads to only one.
		twins := byWWN[f.usedWWN()]
		if i := slices.IndexFunc(twins, func(twin *Fate) bool { return twin != f && (twin.Name == "" || twin.Name != f.Name) }); i >= 0 {
			f.Shared = cmp.Or(f.Shared, "it has the WWN of "+twins[i].Disk.String()+", so the two PVs would be one disk")
		}
	}
}

// usedWWN returns the WWN of a whole disk that has a PV or gets one, or "".
func (f *Fate) usedWWN() string {
	if f.Outcome == Skip && f.PV == nil || f.Disk.Type != "disk" && f.Disk.Type != "mpath" {
		return ""
	}
	return f.Disk.WWN.Value
}

// sharedByNodes names the disks that get a PV, while a disk with the same WWN on another node has one or gets one too.
func (s *Survey) sharedByNodes() (disks []string) {
	nodes := map[string]int{}
	last := map[string]*Report{}
	for _, r := range s.Reports {
		for _, f := range r.Fates {
			if wwn := f.usedWWN(); wwn != "" && last[wwn] != r {
				nodes[wwn], last[wwn] = nodes[wwn]+1, r
			}
		}
	}
	for _, r := range s.Reports {
		for _, f := range r.Fates {
			if f.PV == nil && nodes[f.usedWWN()] > 1 {
				disks = append(disks, f.Disk.String()+" on "+r.Node.Name)
			}
		}
	}
	return disks
}
