package survey

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Request is a set, or the part of a volume that lists the devices of one class.
type Request struct {
	// Owner is the volume or set.
	Owner krm.ID
	Class string
	// Paths and ForceWipe are a volume's. Filter is a set's, and nil for a volume.
	Paths     []string
	ForceWipe bool
	Filter    *device.Filter
	// Selector is the nodes that the owner asks for. It gets those on which Diskmaker runs.
	Selector  *placement.Selector
	Diskmaker *Diskmaker
}

// Requests returns what a diskmaker reads in a volume or set as a cluster stores it. Of two
// entries for one class it obeys only the last, which is why a render merges them.
func Requests(r *state.Resource, diskmaker *Diskmaker) []*Request {
	shared := Request{Owner: idOf(r), Selector: placement.NewSelector(r.Placement.NodeSelector), Diskmaker: diskmaker}
	if r.Set != nil {
		shared.Class, shared.Filter = r.Set.Spec.StorageClassName, device.NewFilter(r.Set.Spec)
		if diskmaker.Settings.IgnoresExclusions() {
			shared.Filter = shared.Filter.WithoutExclusions()
		}
		return []*Request{&shared}
	}
	var requests []*Request
	seen := map[string]bool{}
	for _, entry := range slices.Backward(r.Volume.Spec.StorageClassDevices) {
		if !seen[entry.StorageClassName] {
			request := shared
			request.Class, request.Paths, request.ForceWipe = entry.StorageClassName, entry.DevicePaths, entry.ForceWipe
			requests, seen[request.Class] = append(requests, &request), true
		}
	}
	slices.Reverse(requests)
	return requests
}

func idOf(r *state.Resource) krm.ID {
	return krm.ID{Group: schemas.StorageGroup, Kind: r.Kind, Namespace: r.Meta.Namespace, Name: r.Meta.Name}
}

// Owns reports whether a PV was made for this request. A resource with no namespace is applied to any.
func (r *Request) Owns(pv *hardware.PV) bool {
	return r.Class == pv.Spec.StorageClassName && sameOwner(r.Owner, pv.OwnerID())
}

func sameOwner(a, b krm.ID) bool {
	return a.Kind == b.Kind && a.Name == b.Name && (a.Namespace == b.Namespace || a.Namespace == "" || b.Namespace == "")
}
