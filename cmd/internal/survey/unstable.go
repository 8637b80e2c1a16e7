package survey

import (
	"cmp"

	"github.com/lvrender/lvrender/schemas/device"
)

// Unstable is a PV that rests on a name which can come to mean another disk.
type Unstable struct {
	*Fate
	// Path is that name. Rival is another disk that has as much right to it, or nil for a kernel name.
	Path  string
	Rival *device.Disk
	// Better is a by-id path of the disk alone, or "".
	Better string
}

// Unstable returns those among the PVs that the node keeps or gets.
func (r *Report) Unstable() (found []Unstable) {
	// Only disks that share a serial number or a WWN can share a link.
	alike := map[string][]*device.Disk{}
	for _, d := range r.Node.Disks {
		wwn, _ := d.Identity()
		for _, key := range []string{d.OwnSerial(), wwn} {
			if key != "" && !d.IsPath() {
				alike[key] = append(alike[key], d)
			}
		}
	}
	rival := func(d *device.Disk, link string) *device.Disk {
		wwn, partition := device.WWNOf(link)
		for _, other := range alike[cmp.Or(wwn, d.OwnSerial())] {
			_, its := other.Identity()
			if other != d && other.Type == d.Type && !device.Twins(d, other) && (wwn != "" && its == partition || wwn == "" && other.EndsIn(link)) {
				return other
			}
		}
		return nil
	}
	for _, f := range r.Fates {
		if f.Winner == nil || f.Unseen {
			continue
		}
		u := Unstable{Fate: f, Path: r.Node.Target(f.Disk, f.Winner.Path)}
		if f.PV != nil {
			u.Path = f.PV.Target()
		}
		if device.IsByID(u.Path) {
			u.Rival = rival(f.Disk, u.Path)
		}
		if u.Rival == nil && !device.IsKernelName(u.Path) {
			continue
		}
		for _, link := range f.Disk.IDs() {
			if u.Better == "" && rival(f.Disk, link) == nil {
				u.Better = link
			}
		}
		found = append(found, u)
	}
	return found
}
