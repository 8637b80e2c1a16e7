package hardware

import (
	"cmp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/device"
)

// merger adds up the sources about one node.
type merger struct {
	node    string
	sources []*source
	records []*record
	// merged leads from each source's records to those of the result.
	merged map[*record]*record
	// renamed is whether kernel names have moved between two sources of equal rank.
	renamed bool
	// lossy is the sources of which a record could not be placed.
	lossy map[*source]bool
	notes notes
}

// merge uses the sources up, since those of all nodes take more memory than the result.
func merge(node string, sources []*source) (*device.Host, notes) {
	slices.SortStableFunc(sources, func(a, b *source) int { return cmp.Compare(a.format, b.format) })
	m := mergeAll(node, sources, false)
	if m.renamed {
		// Records that were paired by name before that came to light may be of two devices.
		m = mergeAll(node, sources, true)
	}
	host := m.host()
	for _, s := range sources {
		s.records, s.directories = nil, nil
	}
	return host, m.notes
}

func mergeAll(node string, sources []*source, renamed bool) *merger {
	m := &merger{node: node, sources: sources, merged: map[*record]*record{}, lossy: map[*source]bool{}, renamed: renamed}
	for _, s := range sources {
		m.add(s)
	}
	return m
}

func (m *merger) add(s *source) {
	// An installer's kernel names are from an earlier boot, so they yield to the running node's.
	peer := s.live() || !m.sources[0].live()
	pairs, unsure, renamed := match(m.records, s.records, m.renamed, peer)
	m.renamed = m.renamed || renamed && peer
	var moves, lost, gone []string
	for _, r := range s.records {
		known := pairs[r]
		switch {
		case known != nil:
			if peer && r.Name != "" && known.Name != "" && r.Name != known.Name {
				known.renamed, moves = true, append(moves, known.Name+" in the first is "+r.Name+" in the second")
			}
			if disputes := known.combine(r, s.format); disputes != nil {
				m.notes.add("On %s, %s and %s disagree about %s: %s. That is taken as unknown; collect both again.", m.node, known.sources[0].label, s.label, known, some(disputes))
			}
		case unsure[r] != nil:
			m.lossy[s], lost = true, append(lost, r.String())
			for _, other := range unsure[r] {
				if other.renamed = other.renamed || peer && m.renamed; s.format <= discovery {
					other.MayBeGone = true
				}
			}
			continue
		case !peer && slices.ContainsFunc(m.sources, func(other *source) bool { return other.whole }):
			gone = append(gone, r.String())
			continue
		default:
			known = &record{Disk: r.Disk}
			if known.Links = nil; !peer && (renamed || m.renamed) {
				known.Name = ""
			}
			m.records = append(m.records, known)
		}
		m.merged[r], known.sources = known, append(known.sources, s)
		for _, link := range r.Links {
			// A listing is newer than an installer's links.
			if peer || !m.hasListing(link) {
				known.addLink(link)
			}
		}
	}
	for _, r := range s.records {
		for _, parent := range r.parents {
			if child := m.merged[r]; child != nil && m.merged[parent] != nil && child.sources[0] == s {
				adopt(m.merged[parent], child)
			}
		}
	}
	if moves != nil {
		m.notes.remark("On %s, %s and %s differ in the kernel names of %s, as after a reboot: %s. Disks are matched by WWN, serial number and link, and those names are taken as unknown.",
			m.node, m.sources[0].label, s.label, report.Count(len(moves), "disk"), moves[0])
	}
	if lost != nil {
		m.notes.add("On %s, what %s says of %s is left out, since nothing tells which of the disks in %s that is about.", m.node, s.label, some(lost), m.sources[0].label)
	}
	if gone != nil {
		m.notes.remark("On %s, %s has %s, which lsblk does not show. That is taken to have been removed.", m.node, s.label, some(gone))
	}
}

// host checks the sources against each other, and returns what holds.
func (m *merger) host() *device.Host {
	h := &device.Host{}
	m.findParents()
	for _, r := range m.records {
		if !r.weighVerdict() {
			m.notes.remark("On %s, discovery calls %s NotAvailable, and lsblk shows nothing that uses it. A program may have it open, or one of the two is out of date.", m.node, r)
		}
	}
	var order *source
	agreed, refuted := !m.renamed, false
	for _, s := range m.sources {
		covers := m.checkCoverage(s)
		agreed, refuted = agreed && covers, refuted || s.whole && !covers
		if h.Complete = h.Complete || s.whole; s.ordered && order == nil {
			order = s
		}
	}
	h.Complete = h.Complete && !refuted
	if h.Ordered = order != nil && agreed; order != nil {
		m.sort(order)
	}
	h.Listed = m.listed()
	m.doubtNames()
	// The disks are copies, which do not keep the sources in memory.
	copies := map[*record]*device.Disk{}
	for _, r := range m.records {
		slices.Sort(r.Links)
		copies[r] = new(r.Disk)
	}
	for _, r := range m.records {
		if h.Disks = append(h.Disks, copies[r]); len(r.parents) > 0 {
			copies[r].Parent = copies[r.parents[0]]
		}
	}
	return h
}

// sort puts the records in a source's order, and those that it lacks last.
func (m *merger) sort(order *source) {
	rank := map[*record]int{}
	for i, r := range order.records {
		rank[m.merged[r]] = i - len(order.records)
	}
	slices.SortStableFunc(m.records, func(a, b *record) int { return cmp.Compare(rank[a], rank[b]) })
}

// doubtNames forgets each kernel name that the sources give to several devices, or that is one of several of a device.
func (m *merger) doubtNames() {
	byName := map[string]*record{}
	for _, s := range m.sources {
		for _, r := range s.records {
			merged := m.merged[r]
			if merged == nil || r.Name == "" || !s.live() && m.sources[0].live() {
				continue
			}
			if other := byName[r.Name]; other != nil && other != merged {
				if !other.renamed && !merged.renamed {
					other.MayBeGone = true
					merged.MayBeGone = true
					m.notes.add("On %s, %s in %s is another disk than %s in %s, as after a disk was replaced. Which of them is there now is unknown.", m.node, r.Name, other.sources[0].label, r.Name, s.label)
				}
				other.renamed, merged.renamed = true, true
			}
			byName[r.Name] = merged
		}
	}
	for _, r := range m.records {
		if r.renamed {
			r.Name = ""
		}
	}
}
