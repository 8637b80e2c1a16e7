package hardware

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// findParents gives each partition its disk, where only the links or the names tell, and the disk's facts that hold for it too.
func (m *merger) findParents() {
	disks := map[string]*record{}
	for _, r := range m.records {
		if r.isPartition() {
			continue
		}
		for _, link := range r.Links {
			disks[link] = r
		}
		if r.live() && !m.renamed && r.Name != "" {
			disks[r.KernelPath()] = r
		}
		if wwn, _ := r.Identity(); wwn != "" && !r.Mapped() {
			disks[wwn] = r
		}
	}
	for _, r := range m.records {
		if !r.isPartition() {
			continue
		}
		if len(r.parents) == 0 {
			parent := disks[device.DiskOf(r.KernelPath())]
			for _, link := range r.Links {
				parent = cmp.Or(parent, disks[device.DiskOf(link)])
			}
			wwn, _ := r.Identity()
			if parent = cmp.Or(parent, disks[wwn]); parent == nil {
				continue
			}
			adopt(parent, r)
			if !parent.Partitioned.Possible() {
				parent.disputed, parent.Partitioned = append(parent.disputed, "partitions"), device.Unknown
				m.notes.add("On %s, %s has a partition of %s, and %s shows it without any. That is taken as unknown; collect both again.", m.node, r.sources[0].label, parent, parent.sources[0].label)
			} else if len(parent.disputed) == 0 {
				parent.Partitioned = device.Yes
			}
		}
		if !r.System.Told() && len(r.parents) > 0 {
			r.System = r.parents[0].System
		}
	}
}

// checkCoverage doubts the devices of the running node that a source should have and does not. It reports whether there is none.
func (m *merger) checkCoverage(s *source) bool {
	var missing []string
	for _, r := range m.records {
		if r.live() && !slices.Contains(r.sources, s) && s.wouldShow(r) {
			r.MayBeGone, missing = true, append(missing, r.String())
		}
	}
	if missing != nil && !m.lossy[s] {
		m.notes.add("On %s, %s lacks %s, which another source has. A disk may have been added or removed since; collect them again.", m.node, s.label, some(missing))
	}
	return missing == nil && (!m.lossy[s] || s.format > discovery)
}

func (s *source) wouldShow(r *record) bool {
	if s.format == discovery {
		return !r.ReadOnly.Possible() && !r.Partitioned.Possible() && !r.Suspended.Possible() && slices.Contains([]string{"disk", "part", "lvm", "mpath"}, r.Type)
	}
	// lsblk leaves out a drive with no medium, which still has its links.
	return s.whole && (r.sources[0].format != listing || !slices.Contains([]string{"sr", "fd", "loop", "nbd", "ram"}, family(r.Name)) && !strings.Contains(r.Path(), "/usb-"))
}
