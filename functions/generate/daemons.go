package generate

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/placement"
)

// discoverScript is part of a pod template, and so is frozen. It has neither a
// dollar sign before a brace nor two in a row, which Flux would substitute.
//
//go:embed discover.sh
var discoverScript string

// daemon is what sets the two DaemonSets apart. The names are the operator's,
// so that a cluster can move either way in place.
type daemon struct {
	name, service, certificate string
	command, args              []string
	env                        []corev1.EnvVar
	readsConfig                bool
	schemas.Placement
}

func (g generator) daemons() []daemon {
	var daemons []daemon
	var selectors []*corev1.NodeSelector
	tolerations := [][]corev1.Toleration{g.config.Tolerations}
	for _, r := range g.Resources {
		switch {
		case r.Discovery == nil:
			selectors, tolerations = append(selectors, r.Placement.NodeSelector), append(tolerations, r.Placement.Tolerations)
		case len(daemons) == 0:
			daemons = append(daemons, daemon{
				name: schemas.DiscoveryDaemonSet, service: schemas.DiscoveryService, certificate: "discovery-metric-serving-cert",
				command:   []string{"/bin/bash", "-c", discoverScript},
				env:       []corev1.EnvVar{{Name: "DISCOVERY_OBJECT_NAME", Value: schemas.DiscoveryName}},
				Placement: schemas.Placement{NodeSelector: placement.Union(r.Placement.NodeSelector), Tolerations: r.Placement.Tolerations},
			})
		}
	}
	if len(selectors) == 0 {
		return daemons
	}
	if g.config.NodeSelector != nil {
		selectors = []*corev1.NodeSelector{g.config.NodeSelector}
	}
	return append(daemons, daemon{
		name: schemas.ManagerDaemonSet, service: schemas.ManagerService, certificate: "diskmaker-metric-serving-cert",
		args: []string{"lv-manager"}, readsConfig: true,
		Placement: schemas.Placement{NodeSelector: placement.Union(selectors...), Tolerations: placement.Tolerations(tolerations...)},
	})
}
