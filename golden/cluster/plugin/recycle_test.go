package plugin

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

const retaining = `---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: SITE-db}
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
`

func TestRunbookAReleasedPV(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "erased", "offered", "kept", "idle")
	s.attach(s.b, "idle")
	s.sync(t, volume("db", "erased", "offered", "kept", "idle"), retaining)
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.release(t, pvs[0])
	s.release(t, pvs[2])
	defer s.unchanged(t, pvs[3])()
	s.run(t, "status").expect(t, 0, "kubectl localvolume recycle --pv "+pvs[0]+" -n "+s.name+" --erase")

	s.run(t, "recycle", "--pv", pvs[0], "--erase").expect(t, 0, "ERASE the disk", "Add --yes").wroteNothing(t)
	s.diskmaker.pause(true)
	s.run(t, "recycle", "--pv", pvs[0], "--pv", pvs[1], "--erase", "--yes", "--timeout=0s").expect(t, 1, "not back")
	s.run(t, "recycle", "--pv", pvs[0], "--pv", pvs[1], "--erase", "--yes", "--timeout=0s").expect(t, 1, "not back").wroteNothing(t)
	s.runThrough(t, func(int, string) bool { s.diskmaker.pause(false); return true }, "recycle", "--pv", pvs[2], "--for", s.name+"/"+pvs[2], "--yes").
		expect(t, 0, "does not exist yet")
	s.bind(t, pvs[2])
	s.run(t, "recycle", "--pv", pvs[2], "--for", s.name+"/"+pvs[2], "--yes").expect(t, 0, "Bound to it").wroteNothing(t)
	s.run(t, "recycle", "--pv", pvs[2], "--erase", "--yes").expect(t, 2, "Bound to claim").wroteNothing(t)
	s.awaitPhase(t, corev1.VolumeAvailable, pvs[:2]...)
	s.expectDisks(t, state{pv: true, link: true, symlink: true}, pvs[:2]...)
	s.expectDisks(t, inService, pvs[2:]...)

	s.release(t, pvs[0])
	s.run(t, "recycle", "--pv", pvs[0], "--erase", "--yes").expect(t, 0, "Available, with the policy Retain")
	s.run(t, "recycle", "--pv", pvs[0], "--for", s.name+"/"+pvs[2], "--yes").expect(t, 1, "cannot bind: it has the PV "+pvs[2])
}

// These are the steps that lvrender replace prints.
func TestRunbookReplacingADisk(t *testing.T) {
	for name, c := range map[string]struct{ class, mode string }{
		"dead under Retain": {retaining, "--gone"}, "dead under Delete": {"", "--gone"}, "working under Retain": {retaining, "--erase"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			old := s.attach(s.a, "old", "new")[0]
			s.attach(s.b, "new")
			s.sync(t, volume("db", "old"), c.class)
			s.awaitPhase(t, corev1.VolumeAvailable, old)
			s.bind(t, old)
			s.withDisk(old, func(d *disk) { d.dead = c.mode == "--gone" })
			s.sync(t, volume("db", "new"), c.class)

			// The finalizer stands for a pod that takes its time to stop.
			s.kubectl(t, "patch", "pvc", old, "-p", `{"metadata":{"finalizers":["example.com/pod"]}}`)
			s.kubectl(t, "delete", "pvc", old, "--wait=false")
			s.run(t, "retire", "--pv", old, c.mode, "--yes", "--timeout=1s").expect(t, 2, "Waiting", "Bound to claim").wroteNothing(t)
			s.kubectl(t, "patch", "pvc", old, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
			s.run(t, "retire", "--pv", old, c.mode, "--yes").expect(t, 0, old+": removed")
			s.expectDisks(t, state{data: c.mode == "--gone"}, old)
			s.run(t, "status", "--wait", "--timeout=1m").expect(t, 0)
		})
	}
}
