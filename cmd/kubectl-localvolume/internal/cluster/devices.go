package cluster

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// Link is the part of a LocalVolumeDeviceLink that tells a disk's other names.
type Link struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		CurrentLinkTarget string   `json:"currentLinkTarget"`
		ValidLinkTargets  []string `json:"validLinkTargets"`
	} `json:"status"`
}

// PathMatch says which of a LocalVolume's devicePaths lead to a PV's disk.
type PathMatch struct {
	// Path is the entry that is known to lead there, or "".
	Path string
	// Untraced is the entries that may lead there, and of which no PV keeps a record, such as those under by-path.
	Untraced []string
	// Outnumbered is whether the volume has fewer other PVs on the node than such entries, so that one of them is probably this disk's.
	Outnumbered bool
}

// leadsTo returns a function that tells to which of a node's PVs a device path leads, or may lead.
// A discovery result may be out of date, so it can show that a path leads to a PV, but never that it does not.
func (s *Snapshot) leadsTo(node string) func(devicePath string) map[*Disk]device.Truth {
	host, pvOf := &device.Host{}, map[*device.Disk]*Disk{}
	for _, d := range s.On(node) {
		disk := d.Disk()
		host.Disks, pvOf[disk] = append(host.Disks, disk), d
	}
	return func(devicePath string) map[*Disk]device.Truth {
		truths := map[*Disk]device.Truth{}
		for _, d := range s.On(node) {
			truths[d] = device.No
		}
		matches, _ := host.Resolve(devicePath)
		for _, match := range matches {
			truths[pvOf[match.Disk]] = match.Truth
		}
		for fate, truth := range s.Inventory(node).Resolve(devicePath) {
			if i := slices.IndexFunc(s.On(node), func(d *Disk) bool { return d.PV == fate.PV }); i >= 0 && truth.Sure() {
				truths[s.On(node)[i]] = truth
			}
		}
		return truths
	}
}

// MatchPaths looks for a disk among a LocalVolume's devicePaths. A PV that is leaving explains none of them.
func (s *Snapshot) MatchPaths(v *Volume, d *Disk, leaving func(*Disk) bool) PathMatch {
	var match PathMatch
	if !v.Selects(s.Nodes[d.Node]) {
		return match
	}
	leadsTo := s.leadsTo(d.Node)
	for _, request := range v.Requests {
		var untraced []string
		named := map[*Disk]bool{}
		for _, devicePath := range request.Paths {
			truths := leadsTo(devicePath)
			if truths[d].Sure() {
				return PathMatch{Path: devicePath}
			}
			for other, truth := range truths {
				named[other] = named[other] || truth.Sure()
			}
			if truths[d].Possible() && hardware.LeavesNoTrace(devicePath) && !slices.Contains(untraced, devicePath) {
				untraced = append(untraced, devicePath)
			}
		}
		unexplained := len(untraced)
		for _, other := range s.On(d.Node) {
			if !named[other] && !leaving(other) && other.Owner() == v.Owner() && other.Spec.StorageClassName == request.Class {
				unexplained--
			}
		}
		match.Untraced, match.Outnumbered = append(match.Untraced, untraced...), match.Outnumbered || unexplained > 0
	}
	return match
}

// ForceWipes returns the paths that a LocalVolume lists with force wipe for a disk's node, and that are not known to be another disk.
func (s *Snapshot) ForceWipes(v *Volume, d *Disk) (paths []string) {
	if !v.Selects(s.Nodes[d.Node]) {
		return nil
	}
	leadsTo := s.leadsTo(d.Node)
	for _, request := range v.Requests {
		for _, devicePath := range request.Paths {
			if request.ForceWipe && leadsTo(devicePath)[d].Possible() {
				paths = append(paths, devicePath)
			}
		}
	}
	return paths
}
