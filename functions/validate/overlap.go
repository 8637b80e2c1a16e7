package validate

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/lvrender/lvrender/functions/device"
	"github.com/lvrender/lvrender/functions/placement"
)

// mostOverlaps is how many others one path or set is reported to overlap with. A
// thousand that all overlap would otherwise give half a million warnings.
const mostOverlaps = 8

// mentions is every mention of one path.
type mentions struct {
	all        []mention
	neighbours *placement.Neighbours
}

func (m *mentions) near() *placement.Neighbours {
	if m.neighbours == nil {
		all := make([]*placement.Nodes, len(m.all))
		for i, d := range m.all {
			all[i] = d.owner.nodes
		}
		m.neighbours = placement.NewNeighbours(all)
	}
	return m.neighbours
}

// overlaps reports the overlaps of one field, each once, up to mostOverlaps.
type overlaps struct {
	*subject
	rule, field string
	said        []int
}

// add reports the overlap with the other at a position. It returns false when no more will be reported.
func (o *overlaps) add(other int, message, remedy string) bool {
	if len(o.said) <= mostOverlaps && !slices.Contains(o.said, other) {
		if o.said = append(o.said, other); len(o.said) > mostOverlaps {
			message, remedy = fmt.Sprintf("has more overlaps than the %d that are shown", mostOverlaps), "mend those, and run this again"
		}
		o.warn(o.rule, o.field, message, remedy)
	}
	return len(o.said) <= mostOverlaps
}

// checkDeviceOverlaps compares the volumes that list one path, or a disk and its partition.
func checkDeviceOverlaps(subjects []*subject) {
	var devices []mention
	byPath := map[string]*mentions{}
	for _, s := range subjects {
		if s.Volume == nil {
			continue
		}
		seen := map[[2]string]bool{}
		for _, d := range s.devices() {
			if key := [2]string{d.path, d.class}; !seen[key] && path.IsAbs(d.path) {
				seen[key] = true
				byPath[d.path] = cmp.Or(byPath[d.path], &mentions{})
				byPath[d.path].all = append(byPath[d.path].all, d)
				devices = append(devices, d)
			}
		}
	}
	position := map[string]int{}
	for _, d := range devices {
		// Each pair is reported once, on the later of the two.
		if earlier := position[d.path]; earlier > 0 {
			d.compare(byPath[d.path], earlier)
		}
		position[d.path]++
		if disk := byPath[device.DiskOf(d.path)]; disk != nil {
			d.compareWithDisk(disk)
		}
	}
}

// compare reports how d overlaps with the first few mentions of its path.
func (d mention) compare(m *mentions, few int) {
	var doubtful []int
	for i := range m.near().Candidates(d.owner.nodes) {
		if i >= few {
			continue
		}
		other := &m.all[i]
		switch overlap := d.owner.nodes.Overlap(other.owner.nodes); {
		case overlap == placement.Disjoint || d.owner.Retired() && other.owner.Retired():
		case d.owner.Retired():
			other.heldBy(d)
		case other.owner.Retired():
			d.heldBy(*other)
		case overlap == placement.Certain && other.class != d.class:
			d.owner.refuse("device-conflict", d.field,
				fmt.Sprintf("%s is under class %s here and under class %s in %s, on the same nodes", d.path, d.class, other.class, other.owner.source(other.field)),
				"give the device to one class, or select different nodes")
			return
		case len(doubtful) <= mostOverlaps && !slices.Contains(doubtful, i):
			doubtful = append(doubtful, i)
		}
	}
	found := overlaps{subject: d.owner, rule: "device-overlap", field: d.field}
	for _, i := range doubtful {
		other := m.all[i]
		found.add(i, fmt.Sprintf("%s is also under class %s in %s, and a node can match both", d.path, other.class, other.owner.source(other.field)),
			"list the device once, or make the selectors exclude each other")
	}
}

// compareWithDisk reports the mentions of the disk of which d is a partition.
func (d mention) compareWithDisk(disk *mentions) {
	found := overlaps{subject: d.owner, rule: "device-overlap", field: d.field}
	for i := range disk.near().Of(d.owner.nodes) {
		other := disk.all[i]
		if !found.add(i, fmt.Sprintf("%s is a partition of %s, which %s lists, and a node can match both", d.path, other.path, other.owner.source(other.field)),
			"list either the disk or its partitions") {
			return
		}
	}
}

// heldBy warns of a disk that moves on from a retired volume, which is right once its PV is gone.
func (d mention) heldBy(retired mention) {
	d.owner.warn("device-overlap", d.field, fmt.Sprintf("%s may still hold a PV of the retired %s", d.path, retired.owner.source(retired.field)),
		"run kubectl localvolume retire and delete that volume before you reuse its disk")
}

// checkSetOverlaps warns of a set that may take a disk meant for another class.
func checkSetOverlaps(subjects []*subject) {
	if !slices.ContainsFunc(subjects, func(s *subject) bool { return s.Set != nil }) {
		return
	}
	nodes, filters := make([]*placement.Nodes, len(subjects)), make([]*device.Filter, len(subjects))
	for i, s := range subjects {
		if nodes[i] = s.nodes; s.Set != nil {
			filters[i] = device.NewFilter(s.Set.Spec)
		}
	}
	neighbours := placement.NewNeighbours(nodes)
	for i, s := range subjects {
		if s.Set == nil {
			continue
		}
		// Each kind has its own count, so that volumes cannot crowd out a set.
		sets, volumes := overlaps{subject: s, rule: "set-overlap", field: "spec"}, overlaps{subject: s, rule: "set-overlap", field: "spec"}
		moreSets, moreVolumes := true, true
		for j := range neighbours.Candidates(s.nodes) {
			switch other := subjects[j]; {
			case other.Set != nil && moreSets && j < i && filters[i].Meets(filters[j]) && s.nodes.Overlap(other.nodes) != placement.Disjoint:
				moreSets = sets.add(j, fmt.Sprintf("may match the same disks as %s, and whichever is reached first takes them", other.source("")),
					"separate them by nodes, size, type, model or vendor")
			// Nothing is known of a listed disk, so only nodes that are surely shared are worth a warning.
			case other.Volume != nil && moreVolumes && s.nodes.Overlap(other.nodes) == placement.Certain:
				if found := where(other.devices(), func(d mention) bool { return filters[i].MayTake(d.path) }); len(found) > 0 {
					moreVolumes = volumes.add(j, fmt.Sprintf("may take %s before %s does, since both select the same nodes", list(found), other.source(found[0].field)),
						"select different nodes, or check that the filters keep that disk out")
				}
			}
		}
	}
}
