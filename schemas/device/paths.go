package device

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Paths is a list of device paths that many hosts share. It finds the few that concern one host without trying all.
type Paths struct {
	all []int
	// byName has the positions of the by-id paths by their last elements.
	byName map[string][]int
	// wwns has those of them that udev makes of a WWN, sorted by that, and unnumbered the rest.
	wwns       []numbered
	unnumbered []int
	// others is the paths that any host may have.
	others []int
}

type numbered struct {
	wwn string
	at  int
}

// NewPaths indexes a list.
func NewPaths(paths []string) *Paths {
	p := &Paths{byName: map[string][]int{}}
	for at, listed := range paths {
		p.all = append(p.all, at)
		dir, name := path.Split(listed)
		if dir != byID || name == "" || strings.HasPrefix(name, "dm-name-") {
			p.others = append(p.others, at)
			continue
		}
		p.byName[name] = append(p.byName[name], at)
		if disk, _ := cutPartition(name); udevWWN(disk) != "" {
			p.wwns = append(p.wwns, numbered{udevWWN(disk), at})
		} else {
			p.unnumbered = append(p.unnumbered, at)
		}
	}
	slices.SortFunc(p.wwns, func(a, b numbered) int { return cmp.Compare(a.wwn, b.wwn) })
	return p
}

// All returns every position in the list. The caller must not change them.
func (p *Paths) All() []int { return p.all }

// Near returns, in rising order, the positions of the paths that may lead to a disk of the host, or to one of some
// further disks. If the host's by-id links are all known, a further disk counts only for a path that is surely its own.
// The paths that are left out are under by-id, and [Host.HasOtherID] answers whether the host has them.
func (p *Paths) Near(h *Host, further []*Disk) []int {
	near, listed := slices.Clone(p.others), h.lists(byID)
	if len(near) == len(p.all) {
		return near
	}
	if !listed {
		near = append(near, p.unnumbered...)
	}
	for _, d := range slices.Concat(h.Disks, further) {
		for _, link := range append([]string{d.PVSymlink, d.BestLink.Value}, d.Links...) {
			near = append(near, p.byName[strings.TrimPrefix(link, byID)]...)
		}
		wwn := d.linkWWN()
		if wwn == "" && !listed && !d.AllIDs && (!d.WWN.Known || d.Mapped()) {
			// This disk may have any WWN.
			return p.All()
		}
		i, _ := slices.BinarySearchFunc(p.wwns, wwn, func(n numbered, wwn string) int { return cmp.Compare(n.wwn, wwn) })
		for ; wwn != "" && i < len(p.wwns) && strings.HasPrefix(p.wwns[i].wwn, wwn); i++ {
			near = append(near, p.wwns[i].at)
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}

// HasOtherID answers whether the host has a by-id path that leads to none of its known disks.
func (h *Host) HasOtherID() Truth {
	if h.Complete || h.lists(byID) {
		return No
	}
	return Unlikely
}
