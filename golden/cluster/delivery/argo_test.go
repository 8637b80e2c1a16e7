//go:build argo

package delivery

import (
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const (
	redis = "8.8.0"
	// namespace is that of the examples for Argo CD.
	namespace = "openshift-local-storage"
)

func init() {
	tools = append(tools, tool{name: "argocd", pinnedIn: "../argo", module: "github.com/argoproj/argo-cd/v3", main: "cmd"})
	installs = append(installs, func() (string, error) { return controlplane.Install("redis-"+redis, "redis-server="+redis) })
}

// TestArgoCD has one Argo CD, and gives each story a repository and clusters of its own.
func TestArgoCD(t *testing.T) {
	server := startArgoCD(t)
	for name, story := range map[string]func(*testing.T, *argoCD){
		"routes": testRoutes, "removal": testRemoval, "gate": testGate, "fleet": testFleet,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(t, server)
		})
	}
}
