package hardware

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// hasListing reports whether a listing has the directory of a link.
func (m *merger) hasListing(link string) bool {
	return slices.ContainsFunc(m.sources, func(s *source) bool {
		return slices.ContainsFunc(s.directories, func(dir *directory) bool { return dir.path == path.Dir(link) })
	})
}

// listed returns the directories of which every link is known. A listing has no last line, so what
// it lacks is proof only if something else tells the node's devices, and the two agree.
func (m *merger) listed() (directories []string) {
	spoiled := m.dropSharedLinks()
	for _, s := range m.sources {
		var lacking []string
		for _, dir := range s.directories {
			for _, r := range m.records {
				if !dir.agrees(r, m.lossy[s]) {
					spoiled[dir.path], lacking = true, append(lacking, r.String())
				}
			}
			if !m.lossy[s] && (len(s.directories) > 1 || m.sources[0].format != listing) {
				directories = append(directories, dir.path)
			}
		}
		if slices.Sort(lacking); lacking != nil {
			m.notes.add("On %s, %s is cut off or out of date, since it lacks links of %s. Paths that it lacks may still exist; collect it again.", m.node, s.label, some(slices.Compact(lacking)))
		}
	}
	for _, r := range m.records {
		if best := r.Path(); r.BestLink.Known && best != r.BestLink.Value && path.Dir(best) == byID {
			m.notes.add("On %s, discovery would not have chosen the link that it did for %s if %s had been there. The name of its PV is taken as unknown.", m.node, r, best)
			r.BestLink, spoiled[byID] = device.Text{}, true
		}
	}
	slices.Sort(directories)
	return slices.DeleteFunc(slices.Compact(directories), func(dir string) bool { return spoiled[dir] })
}

// dropSharedLinks forgets each link that sources give to different devices, and returns the directories of those.
func (m *merger) dropSharedLinks() map[string]bool {
	owners, spoiled := map[string]int{}, map[string]bool{}
	for _, r := range m.records {
		for _, link := range r.Links {
			owners[link]++
		}
	}
	var shared []string
	for _, r := range m.records {
		r.Links = slices.DeleteFunc(r.Links, func(link string) bool {
			if owners[link] > 1 {
				spoiled[path.Dir(link)], shared = true, append(shared, link)
			}
			return owners[link] > 1
		})
		if owners[r.BestLink.Value] > 1 {
			r.BestLink = device.Text{}
		}
	}
	if slices.Sort(shared); shared != nil {
		m.notes.add("On %s, the sources disagree about where %s leads. That is taken as unknown.", m.node, some(slices.Compact(shared)))
	}
	return spoiled
}

// agrees reports whether the directory has the links that a device is known to have there, and those that udev makes
// for every such device. unplaced is whether some of the listing's links could not be given to a device.
func (d *directory) agrees(r *record, unplaced bool) bool {
	own := slices.DeleteFunc(slices.Clone(r.Links), func(link string) bool { return path.Dir(link) != d.path })
	switch {
	case slices.ContainsFunc(own, func(link string) bool { return !d.has[link] }):
		return false
	case unplaced, !r.live(), r.Mapped(), r.Busy.Probable() && r.Filesystem.Value != "LVM2_member":
		return true
	case len(own) > 0 && !d.last:
		return true
	case d.path == byPath:
		return len(own) > 0 || !slices.Contains([]string{"sd", "vd", "nvme"}, family(r.Name))
	case d.path != byID:
		return true
	}
	wwn, part := r.Identity()
	if device.SchemeOf(wwn) == device.NAA {
		found := d.has[r.WWNLink()] || slices.ContainsFunc(own, func(link string) bool { return strings.HasPrefix(link, byID+"/wwn-") })
		r.MayBeGone = r.MayBeGone || !found && len(own) == 0
		return found
	}
	// Disks that share a serial number share its link.
	serial := r.OwnSerial()
	bearsSerial := func(link string) bool { return strings.Contains(device.Plain(link), serial) }
	return len(own) > 0 || part != "" || wwn == "" && (serial == "" || slices.ContainsFunc(slices.Collect(maps.Keys(d.has)), bearsSerial))
}
