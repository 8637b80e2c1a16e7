//go:build node

package node

import (
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lvrender/lvrender/schemas"
)

// minimumAge is how long a diskmaker must have known a device before a set takes it.
const minimumAge = time.Minute

func isSet(o *unstructured.Unstructured) bool { return o.GetKind() == schemas.SetKind }

// syncFully applies manifests, and returns when sets too have taken all that they will.
func (s *site) syncFully(t *testing.T, manifests string) {
	t.Helper()
	s.apply(t, manifests)
	s.settle(t)
	if !s.aged && slices.ContainsFunc(s.synced, isSet) {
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
