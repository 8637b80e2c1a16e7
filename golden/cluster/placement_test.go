package cluster

import (
	"maps"
	"slices"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/engines"
)

func TestPodsLandOnTheIntendedNodes(t *testing.T) {
	const (
		tolerateCeph = "tolerations: [{key: example.com/ceph, value: 'true', effect: NoSchedule}]"
		rackA        = "key: example.com/rack, operator: In, values: [a]"
		byNodeName   = "nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-2]}]}]}"
	)
	s := usedSite(t, engines.Flux)
	for _, tc := range []struct {
		name, input        string
		manager, discovery []string
	}{
		{"each kind", storage, []string{"ceph-0", "worker-0", "worker-1"}, []string{"worker-2"}},
		{"a taint keeps the pod away", volume("a", selecting(rackA)), []string{"worker-0"}, nil},
		{"a toleration lets it on", volume("a", selecting(rackA)+", "+tolerateCeph), []string{"ceph-0", "worker-0"}, nil},
		{"tolerations are pooled", volume("a", selecting(rackA)) + volume("b", onHosts("worker-1")+", "+tolerateCeph), []string{"ceph-0", "worker-0", "worker-1"}, nil},
		{"labels and node names", volume("a", onHosts("worker-0")) + volume("b", byNodeName), []string{"worker-0", "worker-2"}, nil},
		{"a negation", volume("a", selecting("key: example.com/rack, operator: NotIn, values: [a]")), []string{"worker-1", "worker-2"}, nil},
		{"no selector beside a set's", storage + volume("a", ""), []string{"ceph-0", "worker-0", "worker-1", "worker-2"}, []string{"worker-2"}},
		{"a fixed selector", volume("a", onHosts("worker-0")) + config(onHosts("worker-0, worker-2")), []string{"worker-0", "worker-2"}, nil},
		{"the config's tolerations", volume("a", "") + config("tolerations: [{operator: Exists, effect: NoExecute}]"), []string{"master-0", "worker-0", "worker-1", "worker-2"}, nil},
		{"plain Kubernetes", storage + config("platform: kubernetes, imagePullSecrets: [{name: login}]"), []string{"ceph-0", "worker-0", "worker-1"}, []string{"worker-2"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			// A NoSchedule taint evicts nothing, so earlier pods would stay.
			s.clear(t)
			s.sync(t, render(t, tc.input))
			var want []string
			for _, node := range tc.discovery {
				want = append(want, "diskmaker-discovery on "+node)
			}
			for _, node := range tc.manager {
				want = append(want, "diskmaker-manager on "+node)
			}
			if got := slices.Sorted(maps.Keys(s.pods(t))); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
