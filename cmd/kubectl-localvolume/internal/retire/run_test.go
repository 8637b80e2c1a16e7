package retire_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
	"github.com/lvrender/lvrender/schemas"
)

func TestOutcomes(t *testing.T) {
	for name, c := range map[string]struct {
		state
		mode retire.Mode
		// meanwhile happens between the plan and the run.
		meanwhile       func(*site)
		says            string
		complete        bool
		wiped, unlinked bool
	}{
		"erase":                      {mode: retire.Erase, says: "its disk is erased", complete: true, wiped: true, unlinked: true},
		"erase a Released PV":        {state: patched(released), mode: retire.Erase, says: "its disk is erased", complete: true, wiped: true, unlinked: true},
		"erase under Retain":         {state: patched(retained), mode: retire.Erase, says: "its disk is erased", complete: true, wiped: true, unlinked: true},
		"erase a retained PV's data": {state: patched(released, retained), mode: retire.Erase, says: "its disk is erased", complete: true, wiped: true, unlinked: true},
		"erase with no finalizer":    {state: patched("metadata: {finalizers: null}"), mode: retire.Erase, says: "its disk is erased", complete: true, wiped: true, unlinked: true},
		"erase what is half gone":    {state: patched(released, deleting), mode: retire.Erase, says: "a wipe is not certain", wiped: true, unlinked: true},
		"keep the data":              {mode: retire.KeepData, says: "its disk is as it was", complete: true, unlinked: true},
		"keep a retained PV's data":  {state: patched(released, retained), mode: retire.KeepData, says: "its disk is as it was", complete: true, unlinked: true},
		"keep a paused PV's data":    {state: patched(paused), mode: retire.KeepData, says: "its disk is as it was", complete: true, unlinked: true},
		"gone":                       {mode: retire.Gone, says: "no disk was touched", complete: true},
		"gone, but Released":         {state: patched(released), mode: retire.Gone, says: "may have wiped its disk", complete: true, wiped: true},
		"removed by someone else":    {mode: retire.Erase, meanwhile: func(s *site) { s.Purge(pvA) }, says: "removed by something else"},
		"deleted by someone else":    {mode: retire.Erase, meanwhile: func(s *site) { s.Delete(pvA) }, says: "not retired"},
		"the diskmaker has stopped":  {mode: retire.Erase, meanwhile: func(s *site) { s.Purge("Pod/diskmaker-n1") }, says: "still there after"},
		"deleted after its release": {
			state: patched(released), mode: retire.Erase, meanwhile: func(s *site) { s.Delete(pvA) }, says: "a wipe is not certain", wiped: true, unlinked: true,
		},
		"used and Released meanwhile": {
			mode: retire.Erase, meanwhile: func(s *site) { s.Patch(pvA, released) }, says: "claim shop/data has used it meanwhile",
		},
		"used again and Released meanwhile": {
			state: patched(released), mode: retire.Erase, meanwhile: func(s *site) { s.Patch(pvA, "spec: {claimRef: {uid: second}}") }, says: "has used it meanwhile",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			s.Add(link("a"), link("b"))
			plan := s.accepted(onlyA(c.mode))
			if c.meanwhile != nil {
				c.meanwhile(s)
			}
			summary, complete := s.run(plan)
			got := fmt.Sprint(complete, slices.Equal(s.wiped, []string{"a"}), slices.Equal(s.unlinked, []string{"a"}))
			if want := fmt.Sprint(c.complete, c.wiped, c.unlinked); got != want || !strings.Contains(summary, c.says) {
				t.Errorf("complete, wiped and unlinked are %s, want %s and %q in\n%s", got, want, c.says, summary)
			}
			if complete && (s.Get(pvA) != nil || s.Get(ownerA) != nil || s.Get("LocalVolumeDeviceLink/a") != nil) {
				t.Errorf("something is left after %v", s.Writes)
			}
			if slices.ContainsFunc(s.Writes, func(write string) bool {
				return !strings.Contains(write, "Pod/localvolume-host-") && !strings.HasSuffix(write, "/a") && !strings.HasSuffix(write, ownerA)
			}) {
				t.Errorf("it wrote to another object: %v", s.Writes)
			}
		})
	}
}

// beforeEachRequest repeats a test, each time with one later request of a run as the moment.
// The test calls moment with what is to happen then, and that reports whether the run came so far.
func beforeEachRequest(t *testing.T, test func(t *testing.T, moment func(*site, func() error))) {
	for n, reached := 0, true; reached; n++ {
		reached = false
		t.Run(fmt.Sprint("request ", n), func(t *testing.T) {
			test(t, func(s *site, happen func() error) {
				requests := 0
				s.BeforeRequest = func(string, string) error {
					if requests++; requests != n+1 {
						return nil
					}
					reached = true
					return happen()
				}
			})
		})
	}
}

// Until the write that releases or deletes the PV, whatever someone else does to it wins.
func TestAConcurrentChangeSavesTheDisk(t *testing.T) {
	bind := func(s *site) { s.Add(claim); s.Patch(pvA, bound) }
	replace := func(s *site) {
		s.Purge(pvA)
		s.Add(strings.Replace(clustertest.PV("a", "n1", "sda"), "uid-a", "uid-new", 1))
	}
	for name, c := range map[string]struct {
		in     modes
		change func(*site)
	}{
		"a claim binds it":     {every, bind},
		"it is set to Retain":  {erase, func(s *site) { s.Patch(pvA, retained) }},
		"it gets a new owner":  {every, func(s *site) { s.Patch(pvA, ofSet) }},
		"a new PV replaces it": {every, replace},
	} {
		for _, mode := range c.in {
			t.Run(name+" during "+string(mode), func(t *testing.T) {
				beforeEachRequest(t, func(t *testing.T, moment func(*site, func() error)) {
					s := newSite(t, state{})
					plan := s.accepted(onlyA(mode))
					var wanted *corev1.PersistentVolume
					moment(s, func() error {
						if pv := s.a(); pv != nil && pv.DeletionTimestamp == nil {
							c.change(s)
							wanted = s.a()
						}
						return nil
					})
					summary, _ := s.run(plan)
					if wanted == nil {
						return
					}
					pv := s.a()
					if len(s.wiped) > 0 || pv == nil || pv.DeletionTimestamp != nil || s.Get(ownerA) != nil {
						t.Fatalf("wiped %v, and left %v; it said %s", s.wiped, pv, summary)
					}
					if ref := pv.Spec.ClaimRef; (ref != nil) != (wanted.Status.Phase == corev1.VolumeBound) || ref != nil && ref.Name != "data" ||
						pv.Annotations[cluster.RetirementAnnotation] != "" || strings.HasPrefix(pv.Labels[schemas.OwnerNameLabel], "retire-") ||
						(pv.Labels[schemas.OwnerNameLabel] == "pool") != (wanted.Labels[schemas.OwnerNameLabel] == "pool") {
						t.Errorf("it was not handed back as the other left it: %v", pv)
					}
				})
			})
		}
	}
}

func TestARunThatFailsAtAnyRequestCanBeRepeated(t *testing.T) {
	for _, mode := range every {
		t.Run(string(mode), func(t *testing.T) {
			beforeEachRequest(t, func(t *testing.T, moment func(*site, func() error)) {
				s := newSite(t, with(link("a")))
				plan := s.accepted(onlyA(mode))
				moment(s, func() error { return errors.New("the connection broke") })
				if _, err := plan.Run(t.Context()); err == nil && s.Get(pvA) != nil {
					t.Fatal("the failure went unreported")
				}
				s.BeforeRequest = nil
				summary, complete := s.run(s.accepted(onlyA(mode)))
				if !complete || (len(s.wiped) > 0) != (mode == retire.Erase) || s.Get(pvA) != nil || s.Get(ownerA) != nil || s.Get("LocalVolumeDeviceLink/a") != nil {
					t.Errorf("wiped %v after %v; it said %s", s.wiped, s.Writes, summary)
				}
			})
		})
	}
}

// What holds after each write of a run, for a PV in the old form whose provisioner ends with the node's UID.
func TestEveryStateOfARunIsSafe(t *testing.T) {
	const oldForm = "{metadata: {finalizers: null, annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n1-0a1b2c3d-0000-1111-2222-0a1b2c3d4e5f}}}"
	for name, c := range map[string]struct {
		state
		mode retire.Mode
	}{
		"erase":                              {patched(oldForm), retire.Erase},
		"erase a Released PV":                {patched(oldForm, released), retire.Erase},
		"erase a set's PV that is half gone": {patched(ofSet, released, deleting), retire.Erase},
		"keep the data":                      {patched(oldForm), retire.KeepData},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			controllers := s.AfterWrite
			s.AfterWrite = func() {
				pv, owner := s.a(), typed[schemas.LocalVolume](s, s.Get(ownerA))
				if owner != nil && owner.DeletionTimestamp == nil && (owner.Spec.NodeSelector == nil || selectsOnly(owner, "n1")) {
					t.Error("the temporary owner selects the node while it is live, so the diskmaker would keep the symlink")
				}
				switch {
				case pv == nil:
				case pv.Spec.ClaimRef == nil:
					t.Error("a claim can bind the PV")
				case !slices.Contains(pv.Finalizers, cluster.SymlinkFinalizer):
					t.Error("the PV would go without its symlink")
				case pv.Spec.ClaimRef.UID == "":
				case pv.Labels[schemas.OwnerNameLabel] != "retire-uid-a":
					t.Error("the PV is released while it is its first owner's")
				case !strings.HasSuffix(pv.Annotations["pv.kubernetes.io/provisioned-by"], "-n1"):
					t.Error("the PV is released in a form that the diskmaker of a node named n also matches")
				}
				controllers()
			}
			if summary, _ := s.run(s.accepted(onlyA(c.mode))); s.Get(pvA) != nil {
				t.Error(summary)
			}
		})
	}
}

func TestNothingWakesTheDiskmakerUntilThePVControllerHasSeenTheReservation(t *testing.T) {
	s := newSite(t, patched(released))
	s.AfterWrite = nil
	if s.run(s.accepted(onlyA(retire.Erase))); !slices.Equal(s.Writes, []string{"PUT " + pvA}) {
		t.Errorf("wrote %v", s.Writes)
	}
}

func TestAllPVsAreReservedFirst(t *testing.T) {
	s := newSite(t, state{})
	if s.run(s.accepted(retire.Request{Node: "n1", Mode: retire.Erase})); !slices.Equal(s.Writes[:2], []string{"PUT " + pvA, "PUT PersistentVolume/b"}) {
		t.Errorf("wrote %v", s.Writes)
	}
}

func TestAHalfWipedPVIsNotOfferedToClaims(t *testing.T) {
	s := newSite(t, state{})
	s.AfterWrite = func() {
		if s.binder(); s.a().Status.Phase == corev1.VolumeReleased {
			s.Patch(pvA, retained)
		}
	}
	summary, complete := s.run(s.accepted(onlyA(retire.Erase)))
	if pv := s.a(); complete || !strings.Contains(summary, "stopped halfway") || pv.Annotations[cluster.RetirementAnnotation] == "" || s.Get(ownerA) == nil {
		t.Errorf("left %v; it said %s", pv, summary)
	}
}

func TestCallingOffRestoresThePV(t *testing.T) {
	for name, c := range map[string]struct {
		state
		claim string
	}{
		"Available": {patched(begun, handedOver), ""},
		"Released":  {patched(paused, retained), "data"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			s.Add(lists("db", "/dev/disk/by-id/wwn-a"))
			summary, complete := s.run(s.accepted(onlyA(retire.KeepData)))
			if pv := s.Get(pvA); complete || cluster.Text(pv, "spec", "claimRef", "name") != c.claim || pv.GetLabels()[schemas.OwnerNameLabel] != "db" {
				t.Errorf("left %v; it said %s", pv, summary)
			}
		})
	}
}

func TestTheNextPVKeepsItsDeviceLink(t *testing.T) {
	s := newSite(t, with(link("a")))
	controllers := s.AfterWrite
	s.AfterWrite = func() {
		if controllers(); s.Get(pvA) == nil {
			s.Add(strings.Replace(clustertest.PV("a", "n1", "sda"), "uid-a", "uid-new", 1))
		}
	}
	if _, complete := s.run(s.accepted(onlyA(retire.Erase))); !complete || s.Get("LocalVolumeDeviceLink/a") == nil || s.a().Spec.ClaimRef != nil {
		t.Errorf("wrote %v", s.Writes)
	}
}

func TestALaterRunTakesNoCreditForAnotherMode(t *testing.T) {
	s := newSite(t, state{})
	s.BeforeRequest = func(method, _ string) error {
		if s.Get(pvA) == nil && method != http.MethodGet {
			return errors.New("the connection broke")
		}
		return nil
	}
	if _, err := s.accepted(onlyA(retire.KeepData)).Run(t.Context()); err == nil {
		t.Fatal("the run was not interrupted")
	}
	s.BeforeRequest = nil
	if plan, text := s.plan(retire.Request{Node: "n2", Mode: retire.Erase}); plan == nil || strings.Contains(text, "tidy up") {
		t.Errorf("another node's plan is\n%s", text)
	}
	plan, text := s.plan(onlyA(retire.Erase))
	if summary, complete := s.run(plan); complete || !strings.Contains(text, "--erase cannot apply to its disk") || s.Get(ownerA) != nil {
		t.Errorf("it said\n%s\n%s", text, summary)
	}
}
