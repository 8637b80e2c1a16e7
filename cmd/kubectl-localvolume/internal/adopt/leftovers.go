package adopt

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

type object struct {
	*cluster.Object
	kind cluster.Kind
}

func (o object) String() string { return o.kind.Name + "/" + o.GetName() }

// leftovers is the objects that the operator may have written to.
type leftovers struct {
	// resources is the volumes, sets and discoveries.
	resources []object
	// dependents is what the operator made for them, and the CRDs.
	dependents []object
	// links is the device links that would go with a volume that is being deleted, and take the user's policy along.
	links []object
	locks []object
}

type named struct {
	kind  cluster.Kind
	names []string
}

var metricsNames = []string{"local-storage-discovery-metrics", "local-storage-diskmaker-metrics"}

var dependentNames = []named{
	{cluster.DaemonSets, []string{schemas.DiscoveryDaemonSet, schemas.ManagerDaemonSet}},
	{cluster.ConfigMaps, []string{schemas.ProvisionerConfig}},
	{cluster.Services, metricsNames},
	{cluster.Monitors, metricsNames},
	{cluster.Alerts, []string{cluster.OperatorName}},
	{cluster.CRDs, []string{
		"localvolumedevicelinks." + schemas.StorageGroup, "localvolumediscoveries." + schemas.StorageGroup,
		"localvolumediscoveryresults." + schemas.StorageGroup, "localvolumes." + schemas.StorageGroup, "localvolumesets." + schemas.StorageGroup,
	}},
}

var lockNames = []named{
	{cluster.Leases, []string{"98d5776d.storage.openshift.io"}},
	// The lock up to release 4.8.
	{cluster.ConfigMaps, []string{"local-storage-operator-lock"}},
}

func findLeftovers(ctx context.Context, c *cluster.Client, s *cluster.Snapshot) (*leftovers, error) {
	found := &leftovers{}
	var classes []string
	for _, v := range s.Volumes {
		kind := cluster.Volumes
		if v.Set != nil {
			kind = cluster.Sets
		}
		found.resources, classes = append(found.resources, object{v.Object, kind}), append(classes, v.ClassNames()...)
	}
	discoveries, err := c.List(ctx, cluster.Discoveries, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	for _, discovery := range discoveries {
		found.resources = append(found.resources, object{discovery, cluster.Discoveries})
	}
	if found.dependents, err = fetch(ctx, c, append(slices.Clone(dependentNames), named{cluster.Classes, schemas.Sorted(classes)})); err != nil {
		return nil, err
	}
	// A link with no PV may as well go with its owner.
	for _, d := range s.Own() {
		if owner := s.Find(d.Owner()); owner != nil && owner.Terminating() && s.Links[d.Name] != nil {
			found.links = append(found.links, object{s.Links[d.Name], cluster.Links})
		}
	}
	found.locks, err = fetch(ctx, c, lockNames)
	return found, err
}

// fetch returns those of the objects that exist.
func fetch(ctx context.Context, c *cluster.Client, lists []named) ([]object, error) {
	var objects []object
	for _, list := range lists {
		for _, name := range list.names {
			found, err := c.Get(ctx, list.kind, name)
			if err != nil {
				return nil, err
			}
			if found != nil {
				objects = append(objects, object{found, list.kind})
			}
		}
	}
	return objects, nil
}

// find returns a dependent, or nil.
func (l *leftovers) find(kind cluster.Kind, name string) *cluster.Object {
	for _, o := range l.dependents {
		if o.kind == kind && o.GetName() == name {
			return o.Object
		}
	}
	return nil
}
