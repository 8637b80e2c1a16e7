//go:build node

package node

import (
	"errors"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

type discoveryResult struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		Devices []discoveredDevice `json:"discoveredDevices"`
	} `json:"status"`
}

type discoveredDevice struct {
	ID     string `json:"deviceID"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	Status struct {
		State string `json:"state"`
	} `json:"status"`
}

const resultName = "discovery-result-" + machine.Name

var discovery = schemas.LocalVolumeDiscovery{
	TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1Alpha1, Kind: schemas.DiscoveryKind},
	ObjectMeta: metav1.ObjectMeta{Name: schemas.DiscoveryName, Namespace: namespace},
}

// discovered returns discovery's result, once that lists devices.
func (s *site) discovered(t *testing.T) (result discoveryResult, err error) {
	t.Helper()
	object, err := s.storage("v1alpha1", "localvolumediscoveryresults").Get(t.Context(), resultName, metav1.GetOptions{})
	if err != nil {
		return result, err
	}
	must(t, yaml.Unmarshal([]byte(documents(t, object)), &result))
	if len(result.Status.Devices) == 0 {
		return result, errors.New("it lists no device")
	}
	return result, nil
}

// discover runs discovery until it has a result, unless it has one already. It
// then stops the pod, so that the result describes the disks' first contents for
// good, and so that no probe keeps a disk busy just as the diskmaker wants it.
func (s *site) discover(t *testing.T) discoveryResult {
	t.Helper()
	if _, err := s.discovered(t); err != nil {
		s.rediscover(t, s.input(discovery))
		s.stopDiscovery(t)
	}
	// The garbage collector has had its chance to delete a result with a wrong owner.
	result, err := s.discovered(t)
	must(t, err)
	return result
}

// rediscover syncs an input that has a discovery, and waits for a new result. Left
// alone, discovery takes five minutes to notice anything but a disk that comes or goes.
func (s *site) rediscover(t *testing.T, in input) {
	t.Helper()
	s.forgetDiscovery(t)
	s.sync(t, in)
	machine.Patience.Until(t, "discovery has a result", func() error {
		_, err := s.discovered(t)
		return err
	})
}

func (s *site) stopDiscovery(t *testing.T) {
	t.Helper()
	s.Cluster.Kubectl(t, "", "delete", "daemonset", schemas.DiscoveryDaemonSet, "--namespace", namespace, "--cascade=foreground", "--ignore-not-found").Must(t)
}

// forgetDiscovery returns to a cluster in which discovery has never run.
func (s *site) forgetDiscovery(t *testing.T) {
	t.Helper()
	s.stopDiscovery(t)
	s.Cluster.Kubectl(t, "", "delete", "localvolumediscoveries,localvolumediscoveryresults", "--all", "--namespace", namespace).Must(t)
}

func (s *site) testDiscovery(t *testing.T) {
	result := s.discover(t)
	owner, err := s.storage("v1alpha1", "localvolumediscoveries").Get(t.Context(), schemas.DiscoveryName, metav1.GetOptions{})
	must(t, err)
	if owners := result.OwnerReferences; len(owners) != 1 || owners[0].UID != owner.GetUID() {
		t.Errorf("the result's owners are %v, want the discovery with the UID %s", owners, owner.GetUID())
	}
	found := map[string]discoveredDevice{}
	for _, d := range result.Status.Devices {
		found[d.ID] = d
	}
	for path, state := range map[string]string{
		blankDisk:            "Available",
		virtioDisk:           "Available",
		blankMultipath:       "Available",
		splitDisk + "-part2": "Available",
		xfsDisk:              "NotAvailable",
		lvmDisk:              "NotAvailable",
		splitDisk + "-part1": "NotAvailable",
		splitDisk + "-part4": "NotAvailable",
	} {
		got, want := found[path], s.device(t, path)
		if got.Status.State != state || got.Type != want.Type || got.Size != want.Size {
			t.Errorf("%s was discovered as %+v, want a %s of %d bytes that is %s", path, got, want.Type, want.Size, state)
		}
	}
	if got, listed := found[splitDisk]; listed {
		t.Errorf("the partitioned disk was discovered as %+v, want it left out", got)
	}
}
