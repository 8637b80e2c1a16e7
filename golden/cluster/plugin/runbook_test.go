package plugin

import (
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// These follow the manual's pages on removing disks, recovery and renaming a class.

func TestRunbookRetiringANode(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	staying, leaving := s.attach(s.a, "d1")[0], s.attach(s.b, "d1")[0]
	s.sync(t, volume("db", "d1"))
	s.awaitPhase(t, corev1.VolumeAvailable, staying, leaving)
	defer s.unchanged(t, staying)()

	narrowed := strings.Replace(volume("db", "d1"), "key: site, operator: In, values: [SITE]", "key: kubernetes.io/hostname, operator: In, values: [SITE-a]", 1)
	s.syncWith(t, onSite, narrowed)
	if generation := s.kubectl(t, "get", "daemonset/diskmaker-manager", "-o", "jsonpath={.metadata.generation}"); generation != "1" {
		t.Errorf("the DaemonSet is at generation %s, so its pods restarted", generation)
	}
	s.run(t, "status").expect(t, 0, leaving+" LocalVolume/db "+s.b+" LocalVolume/db no longer selects this node")
	s.run(t, "retire", "--node", s.b, "--erase", "--yes").expect(t, 0)
	s.expectDisks(t, after["--erase"], leaving)
}

func TestRunbookAfterADeletedApplication(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "saved", "forgotten")
	s.sync(t, volume("db", "saved", "forgotten"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.kubectl(t, "delete", "localvolume/db", "daemonset/diskmaker-manager", "configmap/local-provisioner", "storageclass/"+s.name+"-db")
	s.release(t, pvs[0])
	s.release(t, pvs[1])

	s.run(t, "status").expect(t, 1, "released by claim "+s.name+"/"+pvs[0]+"; wiped once a diskmaker that knows its class")
	s.retain(t, pvs[0])
	s.run(t, "recycle", "--pv", pvs[0], "--for", s.name+"/"+pvs[0], "--yes").expect(t, 0)
	s.awaitPhase(t, corev1.VolumeAvailable, pvs[0])
	s.sync(t, volume("db", "saved", "forgotten"))
	s.bind(t, pvs[0])
	controlplane.Eventually(t, "the PV that was not retained is wiped", func() error {
		if s.state(t, pvs[1]).data {
			return errors.New("it has its data")
		}
		return nil
	})
	if !s.state(t, pvs[0]).data {
		t.Error("the retained PV was wiped")
	}
}

func TestRunbookRenamingAClass(t *testing.T) {
	for name, test := range map[string]struct{ withoutDisks, selection string }{
		"the volume retires": {retired(volume("db", "d1")), "LocalVolume/db"},
		"its list is empty":  {volume("db"), "--pv=pv-SITE-a-d1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			pv := s.attach(s.a, "d1")[0]
			s.sync(t, volume("db", "d1"))
			s.awaitPhase(t, corev1.VolumeAvailable, pv)
			s.retain(t, pv)
			s.release(t, pv)

			s.sync(t, test.withoutDisks)
			s.run(t, "retire", s.fill(test.selection), "--keep-data", "--yes").expect(t, 0)
			s.expectDisks(t, after["--keep-data"], pv)

			s.sync(t, strings.Replace(volume("db", "d1"), "SITE-db", "SITE-fast", 1))
			s.awaitPhase(t, corev1.VolumeAvailable, pv)
			s.bind(t, pv)
			s.expectDisks(t, inService, pv)
			if class := s.pv(t, pv).Spec.StorageClassName; class != s.fill("SITE-fast") {
				t.Errorf("the disk is in class %s", class)
			}
		})
	}
}
