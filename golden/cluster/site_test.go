package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

var nodes = []*corev1.Node{
	controlplane.Node("worker-0", map[string]string{"example.com/rack": "a"}),
	controlplane.Node("worker-1", map[string]string{"example.com/rack": "b"}),
	controlplane.Node("worker-2", map[string]string{"example.com/rack": "c"}),
	controlplane.Node("ceph-0", map[string]string{"example.com/rack": "a", "example.com/ceph": ""},
		corev1.Taint{Key: "example.com/ceph", Value: "true", Effect: corev1.TaintEffectNoSchedule}),
	controlplane.Node("master-0", map[string]string{"example.com/rack": "b"},
		corev1.Taint{Key: "node-role.kubernetes.io/master", Effect: corev1.TaintEffectNoExecute}),
}

// site is a cluster with controllers and nodes, and the engine that syncs it.
type site struct {
	*controlplane.Cluster
	kind   engines.Kind
	engine engines.Engine
	// made is what the test put into the cluster.
	made map[string]*object
}

// idle holds clusters between tests, since a start costs more than most tests.
// They have nothing left of lvrender but the CRDs and the Namespace, whose
// fields one kind of engine owns.
var idle sync.Map // engines.Kind -> *controlplane.Cluster

func TestMain(m *testing.M) {
	code := m.Run()
	for _, cluster := range idle.Range {
		cluster.(*controlplane.Cluster).Stop()
	}
	os.Exit(code)
}

// eachEngine runs test once for every kind of engine, side by side.
func eachEngine(t *testing.T, test func(t *testing.T, kind engines.Kind)) {
	for _, kind := range engines.All {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

// usedSite returns a site that an earlier test may have used.
func usedSite(t *testing.T, kind engines.Kind) *site {
	t.Helper()
	if cluster, ok := idle.LoadAndDelete(kind); ok {
		return openSite(t, kind, cluster.(*controlplane.Cluster), func() {})
	}
	return emptySite(t, kind)
}

// emptySite returns a site that nothing was ever synced to.
func emptySite(t *testing.T, kind engines.Kind) *site {
	t.Helper()
	admission := filepath.Join(controlplane.Root(t), "golden", "cluster", "testdata", "admission.yaml")
	cluster, err := controlplane.Launch(controlplane.Options{Controllers: true, APIServerFlags: []string{
		"--admission-control-config-file=" + admission,
		// OpenShift enables it, and the diskmaker writes ownerReferences.
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
	}})
	if err != nil {
		t.Fatalf("cannot start a control plane: %v", err)
	}
	return openSite(t, kind, cluster, func() {
		cluster.AddNodes(t, nodes...)
		installMonitoring(t, cluster)
	})
}

// installMonitoring returns when the server offers the monitoring kinds.
func installMonitoring(t *testing.T, cluster *controlplane.Cluster) {
	t.Helper()
	cluster.Apply(t, monitoringCRDs)
	for _, kind := range []string{"ServiceMonitor", "PrometheusRule"} {
		cluster.Resource(t, &object{Object: map[string]any{"apiVersion": "monitoring.coreos.com/v1", "kind": kind}})
	}
}

func openSite(t *testing.T, kind engines.Kind, cluster *controlplane.Cluster, prepare func()) *site {
	t.Helper()
	t.Cleanup(func() {
		if t.Failed() {
			cluster.Stop()
		} else if other, ok := idle.Swap(kind, cluster); ok {
			other.(*controlplane.Cluster).Stop()
		}
	})
	prepare()
	cluster.RunKubelet(t)
	s := &site{Cluster: cluster, kind: kind, engine: engines.New(t, kind, cluster), made: map[string]*object{}}
	t.Cleanup(func() {
		if !t.Failed() {
			s.clear(t)
		}
	})
	return s
}

// clear deletes what the test made, and waits for the pods to follow.
func (s *site) clear(t *testing.T) {
	remove(t, s.Cluster, s.made)
	controlplane.Eventually(t, "the pods are gone", func() error {
		if pods := s.pods(t); len(pods) > 0 {
			return fmt.Errorf("%v are left", pods)
		}
		return nil
	})
}

// remove deletes objects other than CRDs and Namespaces, which take seconds.
func remove(t *testing.T, cluster *controlplane.Cluster, objects map[string]*object) {
	t.Helper()
	// A Job orphans its pods by default, and then waits for a garbage collector that a bare server lacks.
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	controlplane.Eventually(t, "the test's objects are gone", func() (left error) {
		for name, o := range objects {
			if protected(o) {
				continue
			}
			if err := cluster.Resource(t, o).Delete(background, o.GetName(), options); !apierrors.IsNotFound(err) {
				left = fmt.Errorf("%s was still there (%w)", name, err)
			}
		}
		return left
	})
}

// add writes objects behind the engine's back, for the length of the test.
func (s *site) add(t *testing.T, manifests string) []*object {
	t.Helper()
	stored := s.Apply(t, manifests)
	for _, o := range stored {
		s.made[nameOf(o)] = o
	}
	return stored
}
