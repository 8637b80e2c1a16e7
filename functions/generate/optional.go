package generate

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Optional returns the objects with fixed names that come and go with the input and
// the settings, for an applier that does not prune. Only their identities count.
func Optional(st *state.State) []*yaml.RNode {
	every := *st
	g := generator{&every, st.Config.Object.Spec}
	discovery := &schemas.LocalVolumeDiscovery{
		TypeMeta: typeMeta(schemas.StorageV1Alpha1, schemas.DiscoveryKind), ObjectMeta: g.meta(schemas.DiscoveryName, ""),
	}
	every.Resources = []*state.Resource{{Discovery: discovery, Placement: &schemas.Placement{}}, {Placement: &schemas.Placement{}}}
	// Elsewhere the cluster may lack Prometheus's kinds, and asking for an unknown kind's absence fails.
	monitored := g.OpenShift() || g.config.Monitoring
	return krm.Each(slices.Concat([]any{discovery}, g.gateAccess(), g.workloads(g.daemons(), monitored)), krm.Encode)
}
