package plugin

import (
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// These cover the wipes that nobody asked for.

func forced(manifest string) string {
	return strings.Replace(manifest, "volumeMode:", "forceWipeDevicesAndDestroyAllData: true, volumeMode:", 1)
}

func TestKeepDataRefusesAPossibleForceWipe(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "old", "stays")
	s.sync(t, volume("db", "old", "stays"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	keep := []string{"retire", "--pv", pvs[0], "--keep-data", "--yes"}

	s.Apply(t, s.fill(forced(volume("db", "stays", "wwn-1"))))
	s.run(t, keep...).expect(t, 2, "LocalVolume/db has force wipe for /dev/disk/by-id/wwn-1 on node "+s.a).wroteNothing(t)
	s.run(t, "status").expect(t, 1, "probably, though the hardware does not tell where /dev/disk/by-id/wwn-1 leads", "refuses it for now")
	s.run(t, "retire", "--pv", pvs[0], "--erase").expect(t, 0)

	// A device link rules out the other by-id names, but no by-path name.
	s.kubectl(t, "patch", "localvolumedevicelink", pvs[0], "--subresource=status", "--type=merge", "-p",
		`{"status":{"currentLinkTarget":"/dev/disk/by-id/old","preferredLinkTarget":"/dev/disk/by-id/old","validLinkTargets":["/dev/disk/by-id/old"]}}`)
	s.Apply(t, s.fill(forced(volume("db", "stays", "wwn-1", "/dev/disk/by-path/pci-1"))))
	s.run(t, keep...).expect(t, 2, "force wipe for /dev/disk/by-path/pci-1 on node").wroteNothing(t)
	s.Apply(t, s.fill(forced(volume("db", "stays", "wwn-1"))))
	s.run(t, keep...).expect(t, 0)
	s.expectDisks(t, after["--keep-data"], pvs[0])
}

func TestRetireHeedsOtherNamespaces(t *testing.T) {
	t.Parallel()
	s, _, pvs := unlisted(t)
	other := newSite(t)
	here := strings.NewReplacer("[SITE]", "[SITE, "+s.name+"]").Replace
	other.sync(t, here(volume("db", "d0")), here(set("osd")))
	s.run(t, "retire", "--pv", pvs[0], "--keep-data", "--yes").
		expect(t, 2, "LocalVolume/db in namespace "+other.name+" still lists /dev/disk/by-id/d0").wroteNothing(t)
	s.run(t, "retire", "--pv", pvs[1], "--keep-data").expect(t, 0, "LocalVolumeSet/osd in namespace "+other.name+" selects node")

	other.syncWith(t, onSite, here(volume("db", "d0")))
	s.run(t, "retire", "--pv", pvs[0], "--keep-data").expect(t, 0)
}

func TestCallingOffARetirementRearmsNoWipe(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pv := s.attach(s.a, "d1")[0]
	s.sync(t, volume("db", "d1"))
	s.awaitPhase(t, corev1.VolumeAvailable, pv)
	s.sync(t, retired(volume("db", "d1")))
	s.release(t, pv)
	s.runThrough(t, stopAt(2), "retire", "--pv", pv, "--erase", "--yes").expect(t, 2)
	s.awaitPhase(t, corev1.VolumeAvailable, pv)
	s.diskmaker.pause(true)
	s.sync(t, volume("db", "d1"))

	s.run(t, "status").expect(t, 1, "due to be wiped", pv+" LocalVolume/db "+s.a+" a retirement has paused its wipe")
	s.run(t, "retire", "--pv", pv, "--erase").expect(t, 0, "hand back", "WIPE these Released PVs: "+pv)
	s.run(t, "retire", "--pv", pv, "--keep-data", "--yes").expect(t, 2, "handed back Released", "kubectl patch pv "+pv).wroteNothing(t)
	s.retain(t, pv)
	s.run(t, "retire", "--pv", pv, "--keep-data", "--yes").expect(t, 1, "not retired")
	s.awaitPhase(t, corev1.VolumeReleased, pv)
	s.diskmaker.pause(false)
	// The link belongs to the pruned volume, and the stand-in does not make it again.
	controlplane.Eventually(t, "the garbage collector has taken the link", func() error {
		if s.state(t, pv).link {
			return errors.New("not yet")
		}
		return nil
	})
	s.expectDisks(t, state{pv: true, symlink: true, data: true}, pv)
}

func TestEraseOfOldPVs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "sde", "d1")
	s.sync(t, volume("db", "sde", "d1"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.sync(t, retired(volume("db", "sde", "d1")))
	if r := s.run(t, "retire", "LocalVolume/db", "--erase").expect(t, 0, "-db/sde leads to a kernel name"); strings.Count(r.Stderr, "kernel name") != 1 {
		t.Error("a by-id name is taken for a kernel name")
	}

	// The diskmaker of any node whose name is a prefix heeds this form, so the write that releases the PV must end it.
	const provisioner = "pv.kubernetes.io/provisioned-by"
	s.patchPV(t, pvs[1], `{"metadata":{"annotations":{"`+provisioner+`":"local-volume-provisioner-SITE-a-0a1b2c3d-0000-1111-2222-333344445555"}}}`)
	s.diskmaker.pause(true)
	s.run(t, "retire", "--pv", pvs[1], "--erase", "--yes", "--timeout", "0s").expect(t, 1)
	if got := s.pv(t, pvs[1]).Annotations[provisioner]; !s.committed(t, pvs[1]) || got != "local-volume-provisioner-"+s.a {
		t.Errorf("the PV is not released, or is released with the provisioner %s", got)
	}
	s.diskmaker.pause(false)
	s.run(t, "retire", "--pv", pvs[1], "--erase", "--yes").expect(t, 0)
	s.expectDisks(t, after["--erase"], pvs[1])
}

func TestPlansForAReleasedPVOfALiveNode(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "osd1", "osd2", "osd3")
	s.sync(t, set("osd"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.sync(t, retired(set("osd")))
	s.release(t, pvs[0])
	s.release(t, pvs[1])

	const restart = "restart the diskmaker on node"
	s.run(t, "retire", "--pv", pvs[0], "--erase").expect(t, 0, restart)
	if r := s.run(t, "retire", "--pv", pvs[2], "--erase").expect(t, 0); strings.Contains(r.Stderr, restart) {
		t.Error("an Available PV needs no restart")
	}
	r := s.run(t, "retire", "--pv", pvs[0], "--gone", "--yes").
		expect(t, 0, "may WIPE the disk first", "WIPE these Released PVs: "+pvs[0], pvs[1]+" LocalVolumeSet/osd", "which this run wakes", "may have wiped")
	if strings.Contains(r.Stdout+r.Stderr, "no disk") {
		t.Error("it promises to touch no disk")
	}
}
