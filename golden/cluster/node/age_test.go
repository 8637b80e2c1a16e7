//go:build node

package node

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/schemas"
)

// minimumAge is how long a diskmaker must have known a device before a set takes it.
const minimumAge = time.Minute

func isSet(o *unstructured.Unstructured) bool { return o.GetKind() == schemas.SetKind }

// syncFully applies manifests, and returns when sets too have taken all that they will.
func (s *site) syncFully(t *testing.T, manifests string, oldPVs []corev1.PersistentVolume) {
	t.Helper()
	objects := controlplane.Objects(t, manifests)
	hasSets := slices.ContainsFunc(objects, isSet)
	hasVolumes := slices.ContainsFunc(objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == schemas.VolumeKind })
	if s.aged && hasSets && hasVolumes && len(oldPVs) == 0 {
		// On a new node, sets start a minute late. This diskmaker remembers
		// the disks from earlier histories, so the test holds the sets back in its stead.
		var rest []any
		for _, o := range slices.DeleteFunc(objects, isSet) {
			rest = append(rest, o)
		}
		s.apply(t, documents(t, rest...))
		s.settle(t)
	}
	s.apply(t, manifests)
	s.settle(t)
	if hasSets && !s.aged {
		s.age(t)
	}
}

// age has the diskmaker look at every device, and lets the minute pass.
func (s *site) age(t *testing.T) {
	t.Helper()
	i := slices.IndexFunc(s.synced, isSet)
	class, _, err := unstructured.NestedString(s.synced[i].Object, "spec", "storageClassName")
	must(t, err)
	look := set("look", class)
	look.Spec.MaxDeviceCount = new(int32(0))
	look.Spec.DeviceInclusionSpec = &schemas.DeviceInclusion{DeviceTypes: deviceTypes, MinSize: size(0)}
	synced := s.synced
	s.synced = s.Cluster.Apply(t, documents(t, look))
	s.settle(t)
	s.apply(t, "")
	time.Sleep(minimumAge)
	s.synced, s.aged = synced, true
	s.settle(t)
}
