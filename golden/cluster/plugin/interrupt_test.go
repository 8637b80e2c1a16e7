package plugin

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// unlisted returns a site where LocalVolume/db has Available PVs that it no longer lists, more than a retirement has steps.
func unlisted(t *testing.T) (s *site, ids, pvs []string) {
	t.Helper()
	s = newSite(t)
	for i := range 12 {
		ids = append(ids, fmt.Sprint("d", i))
	}
	pvs = s.attach(s.a, ids...)
	s.sync(t, volume("db", ids...))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.sync(t, volume("db", "absent"))
	return s, ids, pvs
}

// eachStop retires one PV after another, stopping one write later each time, until a run gets through.
func (s *site) eachStop(t *testing.T, mode string, pvs []string, then func(i int)) {
	t.Helper()
	for i, pv := range pvs {
		r := s.runThrough(t, stopAt(i+1), "retire", "--pv", pv, mode, "--yes")
		if r.Code == 0 && i >= 4 {
			return
		}
		r.expect(t, 2, "run the same command again")
		then(i)
	}
	t.Fatal("no run got through")
}

// committed reports whether a PV has been released or deleted.
func (s *site) committed(t *testing.T, name string) bool {
	t.Helper()
	pv, err := s.Client.CoreV1().PersistentVolumes().Get(t.Context(), name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return true
	}
	must(t, err)
	return pv.DeletionTimestamp != nil || pv.Spec.ClaimRef != nil && pv.Spec.ClaimRef.UID != ""
}

func TestRetireResumesAfterEveryStep(t *testing.T) {
	t.Parallel()
	for mode, want := range after {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s, _, pvs := unlisted(t)
			defer s.unchanged(t, pvs[len(pvs)-1])()
			s.eachStop(t, mode, pvs, func(i int) {
				s.run(t, "retire", "LocalVolume/db", "--node", s.a, "--pv", pvs[i], mode, "--yes").expect(t, 0)
				s.expectDisks(t, want, pvs[i])
				s.expectNoTempOwner(t)
			})
		})
	}
}

// The second mode applies until the first has released or deleted the PV. From then on it must not claim success.
func TestRetireResumesInAnotherMode(t *testing.T) {
	t.Parallel()
	for first, second := range map[string]string{"--erase": "--keep-data", "--keep-data": "--erase"} {
		t.Run(first, func(t *testing.T) {
			t.Parallel()
			s, _, pvs := unlisted(t)
			s.eachStop(t, first, pvs, func(i int) {
				late, want := s.committed(t, pvs[i]), after[second]
				if r := s.run(t, "retire", "--pv", pvs[i], second, "--yes"); late == (r.Code == 0) {
					t.Errorf("after %d writes: exit code %d", i, r.Code)
				}
				if late {
					want = after[first]
					s.run(t, "retire", "--pv", pvs[i], first, "--yes").expect(t, 0)
				}
				s.expectDisks(t, want, pvs[i])
				s.expectNoTempOwner(t)
			})
		})
	}
}

func TestRetireRefusesToKeepWhatItHasReleased(t *testing.T) {
	t.Parallel()
	s, _, pvs := unlisted(t)
	s.diskmaker.pause(true)
	controlplane.Eventually(t, "the PV is released", func() error {
		s.run(t, "retire", "--pv", pvs[0], "--erase", "--yes", "--timeout", "0s").expect(t, 1)
		if !s.committed(t, pvs[0]) {
			return errors.New("not yet")
		}
		return nil
	})
	s.run(t, "retire", "--pv", pvs[0], "--keep-data", "--yes").expect(t, 2, "the wipe may have begun").wroteNothing(t)
}

func TestRetireIsCalledOffByGit(t *testing.T) {
	t.Parallel()
	s, ids, pvs := unlisted(t)
	// The sixth write deletes the PV.
	for i, pv := range pvs[:5] {
		s.runThrough(t, stopAt(i+2), "retire", "--pv", pv, "--keep-data", "--yes").expect(t, 2)
	}
	s.sync(t, volume("db", ids...))
	for _, pv := range pvs[:5] {
		// Handing back can be interrupted too.
		r := s.runThrough(t, stopAt(2), "retire", "--pv", pv, "--erase", "--yes")
		if r.Code == 2 {
			r = s.run(t, "retire", "--pv", pv, "--erase", "--yes")
		}
		r.expect(t, 1, "not retired, and left with LocalVolume/db")
		s.expectHandedBack(t, pv, "LocalVolume/db")
		s.bind(t, pv)
	}
	s.expectDisks(t, inService, pvs...)
	s.expectNoTempOwner(t)
}

// A claim binds just before each write up to the one that releases or deletes the PV. Before the first,
// the real binder does it. After that it cannot, so an administrator points the PV at the claim.
func TestRetireSparesAPVThatBindsMidway(t *testing.T) {
	t.Parallel()
	for mode, writes := range map[string]int{"--erase": 5, "--keep-data": 6, "--gone": 3} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s, _, pvs := unlisted(t)
			for i, pv := range pvs[:writes] {
				s.runThrough(t, func(n int, _ string) bool {
					if n == i+1 {
						if claim := s.claim(t, pv); n > 1 {
							s.patchPV(t, pv, fmt.Sprintf(`{"spec":{"claimRef":{"name":%q,"uid":%q}}}`, claim.Name, claim.UID))
						}
						s.awaitPhase(t, corev1.VolumeBound, pv)
					}
					return true
				}, "retire", "--pv", pv, mode, "--yes").expect(t, 1, "not retired", "Bound to claim "+s.name+"/"+pv)
				s.expectHandedBack(t, pv, "LocalVolume/db")
				s.diskmaker.reconcileNow(t)
				if got := s.state(t, pv); !got.data || !got.symlink || s.pv(t, pv).Status.Phase != corev1.VolumeBound {
					t.Errorf("%s: %+v", pv, got)
				}
			}
			s.expectNoTempOwner(t)
		})
	}
}

func TestRetireSparesOnlyThePVThatChanged(t *testing.T) {
	t.Parallel()
	s, _, pvs := unlisted(t)
	s.runThrough(t, func(n int, write string) bool {
		if n == 1 {
			// One is used and released, and so has data that no plan showed. One is set to Retain.
			s.diskmaker.pause(true)
			s.release(t, pvs[0])
		}
		if strings.HasPrefix(write, "POST") && s.pv(t, pvs[0]).Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRetain {
			s.retain(t, pvs[0])
			s.retain(t, pvs[1])
			s.diskmaker.pause(false)
		}
		return true
	}, "retire", "--pv", pvs[0], "--pv", pvs[1], "--pv", pvs[2], "--erase", "--yes").
		expect(t, 1, "has used it meanwhile", "its reclaim policy is Retain", pvs[2]+": removed")
	s.expectDisks(t, inService, pvs[:2]...)
	s.expectHandedBack(t, pvs[1], "LocalVolume/db")
	s.expectDisks(t, after["--erase"], pvs[2])
	s.expectNoTempOwner(t)
}
