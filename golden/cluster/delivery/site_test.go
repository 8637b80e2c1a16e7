//go:build argo || flux

package delivery

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// site is a cluster that an example's storage is synced to.
type site struct {
	*controlplane.Cluster
	// The example has one volume, whose class is "local-" and that name.
	namespace, volume string
}

func (s site) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return strings.TrimSpace(s.Kubectl(t, "", append([]string{"--namespace=" + s.namespace}, args...)...).Must(t))
}

// expect compares what "kubectl get" finds at a JSON path.
func (s site) expect(t *testing.T, objects, path, want string) {
	t.Helper()
	if got := s.kubectl(t, "get", objects, "--ignore-not-found", "-o", "jsonpath="+path); got != want {
		t.Fatalf("%s of %s is %q, want %q", path, objects, got, want)
	}
}

// expectVolumes wants exactly these volumes, with none of them being deleted.
func (s site) expectVolumes(t *testing.T, names string) {
	t.Helper()
	s.expect(t, "localvolumes", "{.items[*].metadata.name}{.items[*].metadata.deletionTimestamp}", names)
}

// watch notes one field of the metadata of each object that a directory renders, all of which must exist.
// The function that it returns fails the test if an object is gone, is being deleted, or has another value.
func (s site) watch(t *testing.T, r repository, dir, field string) (unchanged func(*testing.T)) {
	t.Helper()
	manifests := run(t, r.dir, "kustomize", "build", dir)
	list := func(t *testing.T) string {
		t.Helper()
		return s.Kubectl(t, manifests, "get", "-f", "-", "-o",
			`jsonpath={range .items[*]}{.kind}/{.metadata.name} {.metadata.`+field+`} {.metadata.deletionTimestamp}{"\n"}{end}`).Must(t)
	}
	before := list(t)
	return func(t *testing.T) {
		t.Helper()
		if diff := cmp.Diff(before, list(t)); diff != "" {
			t.Fatalf("the %s of an object has changed (-before +after):\n%s", field, diff)
		}
	}
}
