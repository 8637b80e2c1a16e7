package cluster_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
)

func TestGuardedDecidesOnTheVersionThatItOverwrites(t *testing.T) {
	pv := clustertest.PV("a", "w0", "sdb")
	bind := func(s *clustertest.Server) { s.Patch("PersistentVolume/a", "status: {phase: Bound}") }
	for name, test := range map[string]struct {
		meanwhile func(*clustertest.Server)
		phases    []string
		err       error
	}{
		"nothing":  {func(*clustertest.Server) {}, []string{"Available"}, nil},
		"bound":    {bind, []string{"Available", "Bound"}, nil},
		"deleted":  {func(s *clustertest.Server) { s.Purge("PersistentVolume/a") }, []string{"Available"}, cluster.ErrGone},
		"replaced": {func(s *clustertest.Server) { s.Patch("PersistentVolume/a", "metadata: {uid: other}") }, []string{"Available"}, cluster.ErrGone},
	} {
		for _, verb := range []string{"update", "delete"} {
			server := clustertest.New(t, pv)
			client := server.Client()
			write := client.Update
			if verb == "delete" {
				write = client.Delete
			}
			var phases []string
			err := client.Guarded(t.Context(), cluster.PVs, server.Get("PersistentVolume/a"), func(current *cluster.Object) error {
				if phases = append(phases, cluster.Text(current, "status", "phase")); len(phases) == 1 {
					test.meanwhile(server)
				}
				return write(t.Context(), cluster.PVs, current)
			})
			if !errors.Is(err, test.err) || !slices.Equal(phases, test.phases) || (len(server.Writes) == 1) != (err == nil) {
				t.Errorf("%s, %s: got %v after deciding on %v, and the writes %v", verb, name, err, phases, server.Writes)
			}
		}
	}
}

func TestPVsThatCannotBeListedAreNotNone(t *testing.T) {
	server := clustertest.New(t, clustertest.Site("w0", "w1"), clustertest.PV("a", "w1", "sdb"))
	snapshot, err := server.Client().Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if on := snapshot.Disks; len(on) != 1 || on[0].Owner().String() != "LocalVolume/db" || on[0].Node != "w1" {
		t.Errorf("got the disks %v, want one of LocalVolume/db on w1", snapshot.Disks)
	}
	server.Forbid(http.MethodGet, "persistentvolumes")
	if _, err := server.Client().Read(t.Context()); err == nil {
		t.Error("a refused list reads as a cluster with no PVs")
	}
}
