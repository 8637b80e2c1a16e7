package survey

import (
	"github.com/lvrender/lvrender/schemas/device"
)

// Unstable is a PV that rests on a name which can come to mean another disk.
type Unstable struct {
	*Fate
	// Path is that name, or "" if the links are not known. Rival is another disk that has as much right to it, or nil for a kernel name.
	Path  string
	Rival *device.Disk
	// Better is a by-id path of the disk alone, or "".
	Better string
}

// Unstable returns those among the PVs that the node keeps or gets.
func (r *Report) Unstable() (found []Unstable) {
	for _, f := range r.Fates {
		if f.Winner == nil || f.Unseen {
			continue
		}
		u := Unstable{Fate: f, Path: r.Node.Target(f.Disk, f.Winner.Path)}
		if f.PV != nil {
			u.Path = f.PV.Target()
		}
		if device.IsByID(u.Path) {
			u.Rival = r.Node.Rival(f.Disk, u.Path)
		} else if link := f.Disk.WWNLink(); u.Path == "" && f.PV == nil && link != "" {
			u.Rival = r.Node.Rival(f.Disk, link)
		}
		if u.Rival == nil && !device.IsKernelName(u.Path) {
			continue
		}
		for _, link := range f.Disk.IDs() {
			if u.Better == "" && r.Node.Rival(f.Disk, link) == nil {
				u.Better = link
			}
		}
		found = append(found, u)
	}
	return found
}
