package generate

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Optional returns the objects with fixed names that come and go with the input and
// the settings, for an applier that does not prune. Only their identities count.
func Optional(st *state.State) ([]*yaml.RNode, error) {
	every := *st
	g := generator{&every, st.Config.Object.Spec}
	discovery := &schemas.LocalVolumeDiscovery{
		TypeMeta: typeMeta(schemas.StorageV1Alpha1, schemas.DiscoveryKind), ObjectMeta: g.meta(schemas.DiscoveryName, ""),
	}
	every.Resources = []*state.Resource{{Discovery: discovery, Placement: &schemas.Placement{}}, {Placement: &schemas.Placement{}}}
	objects := append([]any{discovery}, g.gateAccess()...)
	daemons := g.daemons()
	for _, d := range daemons {
		objects = append(objects, g.daemonSet(d), g.service(d))
	}
	// Elsewhere the cluster may lack these kinds, and asking for an unknown kind's absence fails.
	if g.OpenShift() || g.config.Monitoring {
		objects = append(objects, g.monitoring(daemons)...)
	}
	return krm.Parallel(objects, krm.Encode)
}
