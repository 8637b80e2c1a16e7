package survey

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// Listing pairs the paths of a volume's request with the disks and PVs of one node.
type Listing struct {
	// Leads has all to which each path may lead, and Fates the one to which it surely or probably does.
	Leads map[string]map[*Fate]device.Truth
	Fates map[string]*Fate
	// Untraced is the other paths that no PV records, such as those under by-path. They can only
	// be counted against Spare, which is the request's PVs that no other path explains.
	Untraced []string
	Spare    []*Fate
}

// Listing returns that of any request, also one that is not the setup's. It is empty for a set.
func (r *Report) Listing(request *Request) *Listing {
	l, paths := &Listing{Leads: map[string]map[*Fate]device.Truth{}, Fates: map[string]*Fate{}}, schemas.Sorted(request.Paths)
	var near []string
	for _, path := range paths {
		leads := map[*Fate]device.Truth{}
		r.resolve(path, func(f *Fate, answer device.Answer) {
			if earlier, seen := leads[f]; !seen || answer.SurerThan(earlier) {
				leads[f] = answer.Truth
			}
		})
		// Most paths of a list that many nodes share lead nowhere on this one.
		if len(leads) > 0 {
			l.Leads[path], near = leads, append(near, path)
		}
	}
	own := slices.DeleteFunc(slices.Clone(r.Fates), func(f *Fate) bool { return f.PV == nil || !request.Owns(f.PV) })
	paired := map[*Fate]bool{}
	for _, truth := range []device.Truth{device.Yes, device.Likely} {
		for _, f := range slices.Concat(own, r.Fates) {
			for _, path := range near {
				// The namespaces of an NVMe drive share its serial number, so a likeness to a disk that has its path proves nothing.
				if l.Fates[path] == nil && l.Leads[path][f] == truth && (truth.Sure() || !paired[f] || device.IsKernelName(path)) {
					l.Fates[path], paired[f] = f, true
				}
			}
		}
	}
	l.Untraced = slices.DeleteFunc(paths, func(path string) bool { return l.Fates[path] != nil || !hardware.LeavesNoTrace(path) })
	l.Spare = slices.DeleteFunc(own, func(f *Fate) bool {
		return paired[f] || f.Faulty() || !slices.ContainsFunc(l.To(f), func(path string) bool { return slices.Contains(l.Untraced, path) })
	})
	return l
}

// To returns, sorted, the paths that may lead to a fate's disk.
func (l *Listing) To(f *Fate) (paths []string) {
	for path, leads := range l.Leads {
		for other := range leads {
			if other.Disk == f.Disk {
				paths = append(paths, path)
			}
		}
	}
	return schemas.Sorted(paths)
}
