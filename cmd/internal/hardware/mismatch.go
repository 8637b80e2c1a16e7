package hardware

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// mismatches finds the files that were saved on another node than their name says. It goes by WWNs, which no two disks share.
func mismatches(nodes []*Node, sources map[string][]*source) (all []Mismatch) {
	wwns, nodeOf, having := map[*source][]string{}, map[*source]string{}, map[string][]*source{}
	for _, n := range nodes {
		for _, s := range sources[n.Name] {
			wwns[s], nodeOf[s] = s.wwns(), n.Name
			for _, wwn := range wwns[s] {
				having[wwn] = append(having[wwn], s)
			}
		}
	}
	report := func(a, b *source, why string) {
		if mixed := schemas.Sorted([]string{nodeOf[a], nodeOf[b]}); !slices.ContainsFunc(all, func(m Mismatch) bool { return slices.Contains(m.Nodes, nodeOf[a]) }) {
			all = append(all, Mismatch{mixed, a.label + " and " + b.label + " " + why})
		}
	}
	for _, n := range nodes {
		for _, s := range sources[n.Name] {
			// common counts, for each source that has any, the disks that it has in common with this one.
			common, others := map[*source]int{}, []*source{}
			for _, wwn := range wwns[s] {
				for _, other := range having[wwn] {
					if common[other]++; common[other] == 1 && nodeOf[other] != n.Name {
						others = append(others, other)
					}
				}
			}
			for _, other := range others {
				// Nodes can share a LUN, but not the disk that they run from.
				if s.format == lsblk && other.format == lsblk && s.hasSystemWWN() && slices.Equal(wwns[s], wwns[other]) {
					report(s, other, "show the same disks, even the system's, so they are of one node")
				}
				// A source that only lacks some of the disks may be older than a shared LUN.
				worse := func(own *source) bool {
					return own.format == other.format && common[own] < min(common[other], len(wwns[own]))
				}
				if slices.ContainsFunc(sources[n.Name], worse) {
					report(s, other, "show the same disks, though they are named after two nodes")
				}
			}
			for _, own := range sources[n.Name] {
				// One disk that differs may have been replaced.
				if s.live() && own.live() && common[own] == 0 && min(len(wwns[s]), len(wwns[own])) > 1 {
					report(s, own, "have no disk in common, though both are named after "+n.Name)
				}
			}
		}
	}
	return all
}

// wwns returns, sorted, those WWNs of the source's devices that are unique in the world.
func (s *source) wwns() (wwns []string) {
	for _, r := range s.records {
		if wwn, _ := r.Identity(); strings.HasPrefix(wwn, string(device.NAA)) || strings.HasPrefix(wwn, string(device.EUI)) {
			wwns = append(wwns, wwn)
		}
	}
	return schemas.Sorted(wwns)
}

func (s *source) hasSystemWWN() bool {
	return slices.ContainsFunc(s.records, func(r *record) bool { return r.IsSystemDisk() && r.WWN.Value != "" })
}
