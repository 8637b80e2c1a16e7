package adopt

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// leftovers is the objects that the operator may have written to.
type leftovers struct {
	*cluster.Snapshot
	// namespace is empty if there is none.
	namespace []*cluster.Object
	// resources is the volumes, sets and discoveries.
	resources []*cluster.Object
	// dependents is what the operator made for them, and the CRDs.
	dependents []*cluster.Object
	// links is the device links that would go with a volume that is being deleted, and take the user's policy along.
	links []*cluster.Object
	locks []*cluster.Object
}

func findLeftovers(ctx context.Context, c *cluster.Client) (*leftovers, error) {
	s, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	r := c.Reader(ctx)
	found := &leftovers{Snapshot: s, namespace: r.Get(cluster.Namespaces, c.Namespace)}
	// The ConfigMap also has the classes of retired volumes, which are still rendered.
	classes := slices.Collect(maps.Keys(s.Configured))
	for _, v := range s.Volumes {
		found.resources = append(found.resources, v.Object)
		for _, use := range v.Classes() {
			classes = append(classes, use.StorageClassName)
		}
	}
	found.resources = append(found.resources, r.List(cluster.Discoveries, cluster.All)...)
	const group = "." + schemas.StorageGroup
	metrics := []string{schemas.DiscoveryService, schemas.ManagerService}
	found.dependents = slices.Concat(
		r.Get(cluster.DaemonSets, schemas.DiscoveryDaemonSet, schemas.ManagerDaemonSet),
		r.Get(cluster.ConfigMaps, schemas.ProvisionerConfig),
		r.Get(cluster.Services, metrics...),
		r.Get(cluster.Monitors, metrics...),
		r.Get(cluster.Alerts, schemas.OperatorName),
		r.Get(cluster.CRDs, "localvolumedevicelinks"+group, "localvolumediscoveries"+group, "localvolumediscoveryresults"+group, "localvolumes"+group, "localvolumesets"+group),
		r.Get(cluster.Classes, schemas.Sorted(classes)...),
	)
	// A link with no PV may as well go with its owner.
	for _, d := range s.Own() {
		if owner := s.Find(d.Owner()); owner != nil && owner.Terminating() && s.Links[d.Name] != nil {
			found.links = append(found.links, s.Links[d.Name])
		}
	}
	// The lock was a ConfigMap up to release 4.8.
	found.locks = slices.Concat(r.Get(cluster.Leases, "98d5776d.storage.openshift.io"), r.Get(cluster.ConfigMaps, "local-storage-operator-lock"))
	return found, r.Err
}

// made returns the dependents of one kind.
func (l *leftovers) made(kind cluster.Kind) []*cluster.Object {
	return slices.DeleteFunc(slices.Clone(l.dependents), func(o *cluster.Object) bool { return o.GetKind() != kind.Name })
}

func (l *leftovers) pendingWipes() (warnings []string) {
	for _, d := range l.Own() {
		if d.DueForWipe() {
			warnings = append(warnings, fmt.Sprintf("%s is Released, so a diskmaker will wipe it; to keep it, run: %s", d.Name, survey.RetainCommand(d.Name)))
		}
	}
	return warnings
}
