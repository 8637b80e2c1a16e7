package validate

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/placement"
)

// mostOverlaps is how many others one path or set is reported to overlap with. A
// thousand that all overlap would otherwise give half a million warnings.
const mostOverlaps = 8

// mentions is every mention of one path.
type mentions struct {
	all        []mention
	owners     []*subject
	neighbours *placement.Neighbours
}

func (m *mentions) near() *placement.Neighbours {
	if m.neighbours == nil {
		m.neighbours = neighboursOf(m.owners)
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
func (o *overlaps) add(other int, rival finding.Place, devices []mention, message, remedy string) bool {
	if len(o.said) <= mostOverlaps && !slices.Contains(o.said, other) {
		if o.said = append(o.said, other); len(o.said) > mostOverlaps {
			message, remedy = fmt.Sprintf("has more overlaps than the %d that are shown", mostOverlaps), "mend those, and run this again"
		}
		subjects := about(devices)
		if subjects == nil {
			subjects = make([]finding.Subject, 1)
		}
		for i := range subjects {
			subjects[i].Other, subjects[i].At = rival.Object, rival.Position()
		}
		o.warn(o.rule, o.field, message, remedy, subjects...)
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
				m := cmp.Or(byPath[d.path], &mentions{})
				m.all, m.owners = append(m.all, d), append(m.owners, s)
				byPath[d.path], devices = m, append(devices, d)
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
		// With the warnings used up, only a sure conflict of classes or a retired volume can add anything.
		if len(doubtful) > mostOverlaps && !d.owner.Retired() && !other.owner.Retired() && (!d.owner.nodes.MayBeCertain(other.owner.nodes) || other.class == d.class) {
			continue
		}
		switch overlap := d.owner.nodes.Overlap(other.owner.nodes); {
		case overlap == placement.Disjoint || d.owner.Retired() && other.owner.Retired():
		case d.owner.Retired():
			other.heldBy(d)
		case other.owner.Retired():
			d.heldBy(*other)
		case overlap == placement.Certain && other.class != d.class:
			d.owner.refuse("device-conflict", d.field,
				fmt.Sprintf("%s is under class %s here and under class %s in %s, on the same nodes", d.path, d.class, other.class, other.place().Source()),
				"give the device to one class, or select different nodes", finding.Subject{Device: d.path}, other.place().Subject())
			return
		case len(doubtful) <= mostOverlaps && !slices.Contains(doubtful, i):
			doubtful = append(doubtful, i)
		}
	}
	found := overlaps{subject: d.owner, rule: "device-overlap", field: d.field}
	for _, i := range doubtful {
		other := m.all[i]
		found.add(i, other.place(), []mention{d}, fmt.Sprintf("%s is also under class %s in %s, and a node can match both", d.path, other.class, other.place().Source()),
			"list the device once, or make the selectors exclude each other")
	}
}

// compareWithDisk reports the mentions of the disk of which d is a partition.
func (d mention) compareWithDisk(disk *mentions) {
	found := overlaps{subject: d.owner, rule: "device-overlap", field: d.field}
	for i := range disk.near().Of(d.owner.nodes) {
		other := disk.all[i]
		if !found.add(i, other.place(), []mention{d}, fmt.Sprintf("%s is a partition of %s, which %s lists, and a node can match both", d.path, other.path, other.place().Source()),
			"list either the disk or its partitions") {
			return
		}
	}
}

// heldBy warns of a disk that moves on from a retired volume, which is right once its PV is gone.
func (d mention) heldBy(retired mention) {
	d.owner.warn("device-overlap", d.field, fmt.Sprintf("%s may still hold a PV of the retired %s", d.path, retired.place().Source()),
		"run kubectl localvolume retire and delete that volume before you reuse its disk", finding.Subject{Device: d.path}, retired.place().Subject())
}

// checkSetOverlaps warns of a set that may take a disk meant for another class.
func checkSetOverlaps(subjects []*subject) {
	var sets, volumes []*subject
	var filters []*device.Filter
	for _, s := range subjects {
		if s.Set != nil {
			sets, filters = append(sets, s), append(filters, device.NewFilter(s.Set.Spec))
		} else if s.Volume != nil {
			volumes = append(volumes, s)
		}
	}
	if len(sets) == 0 {
		return
	}
	// A set is compared with those whose filters may meet its own, if they are few, and else with those near its nodes.
	const few = 128
	rivals, nearSets, nearVolumes := device.Rivals(filters, few), neighboursOf(sets), neighboursOf(volumes)
	for i, s := range sets {
		candidates := slices.Values(rivals[i])
		if rivals[i] == nil {
			candidates = nearSets.Candidates(s.nodes)
		}
		found := overlaps{subject: s, rule: "set-overlap", field: "spec"}
		for j := range candidates {
			if j < i && filters[i].Meets(filters[j]) && s.nodes.Overlap(sets[j].nodes) != placement.Disjoint &&
				!found.add(j, sets[j].place(""), nil, fmt.Sprintf("may match the same disks as %s, and whichever is reached first takes them", sets[j].place("").Source()),
					"separate them by nodes, size, type, model or vendor") {
				break
			}
		}
		s.compareWithVolumes(filters[i], volumes, nearVolumes)
	}
}

// compareWithVolumes reports the listed disks that a set may take. It has a count of its own, so that volumes cannot crowd out a set.
func (s *subject) compareWithVolumes(filter *device.Filter, volumes []*subject, near *placement.Neighbours) {
	found := overlaps{subject: s, rule: "set-overlap", field: "spec"}
	for j, overlap := range near.Of(s.nodes) {
		// Nothing is known of a listed disk, so only nodes that are surely shared are worth a warning.
		if overlap != placement.Certain {
			continue
		}
		taken := where(volumes[j].devices(), func(d mention) bool { return filter.MayTake(d.path) })
		if len(taken) > 0 && !found.add(j, taken[0].place(), taken, fmt.Sprintf("may take %s before %s does, since both select the same nodes", list(taken), taken[0].place().Source()),
			"select different nodes, or check that the filters keep that disk out") {
			return
		}
	}
}

func neighboursOf(subjects []*subject) *placement.Neighbours {
	nodes := make([]*placement.Nodes, len(subjects))
	for i, s := range subjects {
		nodes[i] = s.nodes
	}
	return placement.NewNeighbours(nodes)
}
