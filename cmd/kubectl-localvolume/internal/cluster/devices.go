package cluster

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/functions/device"
	"github.com/lvrender/lvrender/functions/reach"
)

// Link is the part of a LocalVolumeDeviceLink that tells a disk's other names.
type Link struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		CurrentLinkTarget string   `json:"currentLinkTarget"`
		ValidLinkTargets  []string `json:"validLinkTargets"`
	} `json:"status"`
}

// Listing says whether a LocalVolume names a disk among its devicePaths.
type Listing struct {
	// Path is the entry that is known to be the disk, or "".
	Path string
	// Aliases may be the disk: only the node can resolve them.
	Aliases []string
	// Likely is whether there are more aliases than the volume has other PVs on the node.
	Likely bool
}

// leadsTo returns a function that tells to which of a node's PVs a device path leads, or may lead.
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
		return truths
	}
}

// Listing looks for a disk in a LocalVolume. PVs that are leaving account for none of its paths.
func (s *Snapshot) Listing(v *Volume, d *Disk, leaving func(*Disk) bool) Listing {
	var listing Listing
	if !v.Selects(s.Nodes[d.Node]) {
		return listing
	}
	leadsTo := s.leadsTo(d.Node)
	for _, request := range v.Requests {
		var aliases []string
		named := map[*Disk]bool{}
		for _, devicePath := range request.Paths {
			truths := leadsTo(devicePath)
			if truths[d] == device.Yes {
				return Listing{Path: devicePath}
			}
			for other, truth := range truths {
				named[other] = named[other] || truth == device.Yes
			}
			if truths[d] != device.No && reach.LeavesNoTrace(devicePath) && !slices.Contains(aliases, devicePath) {
				aliases = append(aliases, devicePath)
			}
		}
		unaccounted := len(aliases)
		for _, other := range s.On(d.Node) {
			if !named[other] && !leaving(other) && other.Owner() == v.Owner() && other.Spec.StorageClassName == request.Class {
				unaccounted--
			}
		}
		listing.Aliases, listing.Likely = append(listing.Aliases, aliases...), listing.Likely || unaccounted > 0
	}
	return listing
}

// Suspects returns the paths that a LocalVolume lists for a disk's node and that are not known to be
// another disk, and those of them that have force wipe. A disk has many names, and its PV tells only two.
func (s *Snapshot) Suspects(v *Volume, d *Disk) (all, forced []string) {
	if !v.Selects(s.Nodes[d.Node]) {
		return nil, nil
	}
	leadsTo := s.leadsTo(d.Node)
	for _, request := range v.Requests {
		for _, devicePath := range request.Paths {
			if leadsTo(devicePath)[d] == device.No {
				continue
			}
			if all = append(all, devicePath); request.ForceWipe {
				forced = append(forced, devicePath)
			}
		}
	}
	return all, forced
}
