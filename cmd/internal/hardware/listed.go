package hardware

import (
	"path"
	"slices"
	"strings"
)

// hasListing reports whether a listing has the directory of a link.
func (m *merger) hasListing(link string) bool {
	return slices.ContainsFunc(m.sources, func(s *source) bool {
		return slices.ContainsFunc(s.directories, func(dir *directory) bool { return dir.path == path.Dir(link) })
	})
}

// listed returns the directories of which every link is known. A listing has no last line,
// so one that was cut between two lines shows only in what it lacks.
func (m *merger) listed() (directories []string) {
	spoiled := m.dropSharedLinks()
	for _, s := range m.sources {
		for _, dir := range s.directories {
			if gap := m.gap(s, dir); gap != "" {
				spoiled[dir.path] = true
				m.notes.add("On %s, %s is cut off or out of date: under %s it has no link %s. Paths that it lacks may still exist.", m.node, s.label, dir.path, gap)
			} else if dir.alone && m.sources[0].format == listing {
				m.notes.add("%s has the heading of one directory only, so it may be cut off. Paths that it lacks may still exist.", s.label)
			} else if !m.lossy[s] {
				directories = append(directories, dir.path)
			}
		}
	}
	for _, r := range m.records {
		if best := r.Path(); r.BestLink.Known && best != r.BestLink.Value && path.Dir(best) == byID {
			m.notes.add("On %s, discovery would not have chosen the link that it did for %s if %s had been there. The name of its PV is taken as unknown.", m.node, r, best)
			r.BestLink.Value, r.BestLink.Known, spoiled[byID] = "", false, true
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
			r.BestLink.Value, r.BestLink.Known = "", false
		}
	}
	if slices.Sort(shared); shared != nil {
		m.notes.add("On %s, the sources disagree about where %s leads. That is taken as unknown.", m.node, some(slices.Compact(shared)))
	}
	return spoiled
}

// gap describes a link that a directory must have and does not, or returns "".
func (m *merger) gap(s *source, dir *directory) string {
	has := map[string]bool{}
	for _, l := range dir.links {
		has[l.name] = true
	}
	serials := map[string]int{}
	for _, r := range m.records {
		serials[r.Serial.Value]++
	}
	for _, r := range m.records {
		linked := false
		for _, link := range r.Links {
			if path.Dir(link) != dir.path {
				continue
			}
			if linked = true; !has[link] {
				return path.Base(link)
			}
			// udev makes both of one WWN, and ls prints them in this order.
			if wwn, ok := strings.CutPrefix(link, byID+"/scsi-3"); ok && !dir.ended && !slices.ContainsFunc(r.Links, func(other string) bool { return strings.HasPrefix(other, byID+"/wwn-") }) && !has[byID+"/wwn-0x"+wwn] {
				return "wwn-0x" + wwn
			}
		}
		if !r.live() || r.Mapped() || r.Busy > 0 && r.Filesystem.Value != "LVM2_member" || m.lossy[s] {
			continue
		}
		wwnLink := byID + "/wwn-" + r.WWN.Value
		if part := identify(r).part; part != "" {
			wwnLink += "-part" + part
		}
		switch {
		case dir.path == byPath:
			if !dir.ended && !linked && (family(r.Name) == "sd" || family(r.Name) == "vd" || family(r.Name) == "nvme") {
				return "for " + r.String()
			}
		case dir.path != byID, has[wwnLink]:
		case strings.HasPrefix(r.WWN.Value, "0x") && (!dir.ended || !linked && !r.isPartition()):
			if !linked {
				r.MayBeGone = true
			}
			return path.Base(wwnLink)
		case !linked && !r.isPartition() && (r.WWN.Value != "" || !dir.ended && r.Serial.Value != "" && serials[r.Serial.Value] == 1):
			return "for " + r.String()
		}
	}
	return ""
}
