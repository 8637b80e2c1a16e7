package plugin

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestRetireOneDiskInEachMode(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.b, "erase", "keep-data", "gone", "idle", "busy")
	s.sync(t, volume("db", "erase", "keep-data", "gone", "idle", "busy"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.bind(t, pvs[4])
	s.sync(t, volume("db", "idle", "busy"))
	// An old release made PVs without the diskmaker's finalizer.
	s.patchPV(t, pvs[1], `{"metadata":{"finalizers":["kubernetes.io/pv-protection"]}}`)
	defer s.unchanged(t, pvs[3:]...)()

	for i, mode := range []string{"--erase", "--keep-data", "--gone"} {
		s.run(t, "retire", "--pv", pvs[i], mode).
			expect(t, 0, s.fill(pvs[i]+" LocalVolume/db SITE-b /mnt/local-storage/SITE-db/"+mode[2:]+" 100Gi Available"), "Add --yes").wroteNothing(t)
		s.run(t, "retire", "--pv", pvs[i], mode, "--yes").expect(t, 0, pvs[i]+": removed")
		s.expectDisks(t, after[mode], pvs[i])
		s.run(t, "retire", "--pv", pvs[i], mode, "--yes").expect(t, 0, "no such PV", "Nothing to retire").wroteNothing(t)
	}
	s.expectDisks(t, inService, pvs[3:]...)
	s.expectNoTempOwner(t)

	// With its symlink gone, another class can have the disk.
	s.sync(t, volume("db", "idle", "busy"), volume("other", "keep-data"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs[1])
}

func TestRetireWholeResources(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	db, osd := append(s.attach(s.a, "d1", "d2"), s.attach(s.b, "d1")...), append(s.attach(s.a, "osd1"), s.attach(s.b, "osd1")...)
	other := s.attach(s.a, "x")
	s.sync(t, volume("db", "d1", "d2"), set("osd"), volume("other", "x"))
	s.awaitPhase(t, corev1.VolumeAvailable, append(append(db, osd...), other...)...)
	s.retain(t, db[1])
	s.release(t, db[1])
	defer s.unchanged(t, other...)()

	s.sync(t, retired(volume("db", "d1", "d2")), retired(set("osd")), volume("other", "x"))
	s.run(t, "retire", "localvolumes/db", "--node", "host-"+s.b, "--erase", "--yes").expect(t, 0)
	s.expectDisks(t, after["--erase"], db[2])
	s.run(t, "retire", "LocalVolume/db", "--keep-data", "--yes").expect(t, 0)
	s.expectDisks(t, after["--keep-data"], db[:2]...)
	s.run(t, "retire", "LocalVolumeSet/osd", "--erase", "--yes").expect(t, 0)
	s.expectDisks(t, after["--erase"], osd...)
	s.expectDisks(t, inService, other...)
	s.expectNoTempOwner(t)
}

func TestRetireDeadNode(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	alive, dead := s.attach(s.a, "d1"), s.attach(s.b, "d1", "osd1")
	s.sync(t, volume("db", "d1"), set("osd"))
	s.awaitPhase(t, corev1.VolumeAvailable, append(dead, alive...)...)
	s.bind(t, dead[0])
	must(t, s.Client.CoreV1().Nodes().Delete(t.Context(), s.b, metav1.DeleteOptions{}))
	s.run(t, "retire", "--node", s.b, "--gone", "--yes").expect(t, 2, "Bound to claim").wroteNothing(t)
	s.kubectl(t, "delete", "pvc", dead[0])
	s.awaitPhase(t, corev1.VolumeReleased, dead[0])
	defer s.unchanged(t, alive...)()

	s.run(t, "retire", "--node", s.b, "--erase", "--yes").expect(t, 2, "the node is not in the cluster", "use retire --gone").wroteNothing(t)
	r := s.run(t, "retire", "--node", s.b, "--gone", "--yes").expect(t, 0)
	if writes := strings.Join(r.writes, "\n"); strings.Contains(writes, "/localvolumes") {
		t.Errorf("--gone woke a diskmaker:\n%s", writes)
	}
	s.expectDisks(t, after["--gone"], dead...)
}

func TestRetireReleasedAndStrandedPVs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "released", "stuck", "deleted", "bystander", "osd1")
	far := s.attach(s.b, "released")[0]
	db := volume("db", "released", "stuck", "deleted", "bystander")
	s.sync(t, db, set("osd"))
	s.awaitPhase(t, corev1.VolumeAvailable, append(pvs, far)...)
	s.sync(t, retired(db), retired(set("osd")))
	for _, pv := range []string{pvs[0], pvs[1], pvs[3], pvs[4], far} {
		s.release(t, pv)
	}
	s.kubectl(t, "delete", "--wait=false", "pv", pvs[1], pvs[2])

	plan := s.run(t, "retire", "--pv", pvs[0], "--erase").expect(t, 0, "can also WIPE", pvs[3]+" LocalVolume/db")
	if strings.Contains(plan.Stdout, far) {
		t.Errorf("the plan lists %s, which is on another node", far)
	}
	s.run(t, "retire", "--pv", pvs[2], "--erase", "--yes").expect(t, 2, "already being deleted").wroteNothing(t)
	s.run(t, "retire", "--pv", pvs[3], "--keep-data", "--yes").expect(t, 2, "due to be wiped", "kubectl patch pv "+pvs[3]).wroteNothing(t)
	s.retain(t, pvs[3])

	s.run(t, "retire", "--pv", pvs[0], "--pv", pvs[1], "--pv", pvs[4], "--erase", "--yes").expect(t, 1, pvs[1]+": removed; it was already being deleted")
	s.expectDisks(t, after["--erase"], pvs[0], pvs[4])
	s.run(t, "retire", "--node", s.a, "--keep-data", "--yes").expect(t, 0)
	s.expectDisks(t, after["--keep-data"], pvs[2], pvs[3])
	if left := s.state(t, pvs[1]); left.pv || left.symlink {
		t.Errorf("%s: %+v", pvs[1], left)
	}

	// The sets' cache never hears of the relabelled PV again. It must not hold a wipe in store for the disk's next use.
	s.withDisk(pvs[4], func(d *disk) { d.wiped = false })
	s.sync(t, volume("osd", "osd1"), set("spare"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs[4])
	s.expectDisks(t, inService, pvs[4])
}

func TestRetireWarnsOfALiveSet(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pv := s.attach(s.a, "osd1")[0]
	s.sync(t, set("osd"))
	s.awaitPhase(t, corev1.VolumeAvailable, pv)
	s.run(t, "retire", "--pv", pv, "--erase").expect(t, 0, "LocalVolumeSet/osd selects node "+s.a+", and may claim the disk again")
}

func TestRetireTimesOutOnADeadDisk(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pv := s.attach(s.a, "d1")[0]
	s.sync(t, volume("db", "d1"))
	s.awaitPhase(t, corev1.VolumeAvailable, pv)
	s.sync(t, volume("db", "d2"))
	s.withDisk(pv, func(d *disk) { d.dead = true })

	s.run(t, "retire", "--pv", pv, "--erase", "--yes", "--timeout", "1s").expect(t, 1, "still there after 1s")
	s.run(t, "status").expect(t, 1, "to finish, run: kubectl localvolume retire --pv "+pv+" -n "+s.name+" --erase")
	s.run(t, "retire", "LocalVolume/db", "--gone", "--yes").expect(t, 0)
	s.expectDisks(t, state{data: true}, pv)
	s.expectNoTempOwner(t)
}
