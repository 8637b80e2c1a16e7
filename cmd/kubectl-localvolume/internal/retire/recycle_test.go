package retire_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
)

var (
	erasing   = retire.Recycling([]string{"a"}, types.NamespacedName{})
	reserving = retire.Recycling([]string{"a"}, types.NamespacedName{Namespace: "shop", Name: "next"})
)

// inService is a site whose volume still lists the PV a, which is Released under Retain.
func inService(t *testing.T, differences state) *site {
	differences.a = append([]string{released, retained}, differences.a...)
	differences.add = append(differences.add, lists("db", "/dev/disk/by-id/wwn-a, /dev/sda"))
	return newSite(t, differences)
}

func nextClaim(spec string) state {
	return state{add: []string{"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: next}, spec: {" + spec + "}}"}}
}

func TestRecyclePlans(t *testing.T) {
	without := func(title string) state { return state{patch: map[string]string{title: ""}} }
	for name, c := range map[string]struct {
		state
		request retire.Request
		refused bool
		says    string
	}{
		"erase":            {state{}, erasing, false, "ERASE the disk, offer it again, although its policy is Retain"},
		"erase Bound":      {patched(bound), erasing, true, "Bound to claim shop/data"},
		"erase reserved":   {patched("{spec: {claimRef: {uid: null}}, status: {phase: Available}}"), erasing, true, "reserved for claim shop/data"},
		"erase deleted":    {patched(deleting), erasing, true, "being deleted"},
		"erase retiring":   {patched(begun), erasing, true, "retirement has begun"},
		"erase stranded":   {patched(ofSet), erasing, true, "it is stranded"},
		"erase lost":       {without("Node/n1"), erasing, true, "it is lost"},
		"unknown class":    {without("ConfigMap/local-provisioner"), erasing, true, "missing from ConfigMap"},
		"no StorageClass":  {without("StorageClass/fast"), erasing, true, "StorageClass/fast is missing"},
		"no diskmaker":     {without("Pod/diskmaker-n1"), erasing, true, "no ready diskmaker"},
		"a kernel name":    {patched("spec: {local: {path: /mnt/local-storage/fast/sda}}"), erasing, true, "may mean another disk"},
		"no such PV":       {without(pvA), erasing, true, "no such PV"},
		"a bystander":      {state{patch: map[string]string{"PersistentVolume/b": released}}, erasing, false, "can also WIPE"},
		"reserve stranded": {patched(ofSet), reserving, false, "reserve the PV for claim shop/next"},
		"reserve Bound":    {patched(bound), reserving, true, "Bound to claim shop/data"},
		"reserve lost":     {without("Node/n1"), reserving, true, "it is lost"},
		"a wipe is due":    {patched("spec: {persistentVolumeReclaimPolicy: Delete}"), reserving, true, "due to be wiped"},
		"reserved twice":   {state{patch: map[string]string{"PersistentVolume/b": "spec: {claimRef: {namespace: shop, name: next}}"}}, reserving, true, "could bind either"},
		"a bound claim":    {nextClaim("volumeName: b"), reserving, false, "cannot bind: it has the PV b"},
		"a large claim":    {nextClaim("resources: {requests: {storage: 1Ti}}"), reserving, false, "cannot bind: it asks for 1Ti"},
		"a Block claim":    {nextClaim("volumeMode: Block"), reserving, false, "cannot bind: its volume mode is Block"},
		"a shared claim":   {nextClaim("accessModes: [ReadWriteMany]"), reserving, false, "cannot bind: it asks for an access mode"},
	} {
		t.Run(name, func(t *testing.T) {
			if plan, text := inService(t, c.state).plan(c.request); (plan == nil) != c.refused || !strings.Contains(text, c.says) {
				t.Errorf("want refused %t and %q in\n%s", c.refused, c.says, text)
			}
		})
	}
}

func TestNoWipeReachesAnotherPVsData(t *testing.T) {
	const wwn = "wwn-0x5000c500a1b2c3d4"
	const onLUN = "spec: {local: {path: /mnt/local-storage/fast/" + wwn + "}}"
	for name, other := range map[string]string{"one node": "b", "two nodes": "c"} {
		for _, request := range []retire.Request{erasing, onlyA(retire.Erase)} {
			s := newSite(t, state{a: []string{released, retained, onLUN}, patch: map[string]string{"PersistentVolume/" + other: onLUN}})
			s.Add(clustertest.Discovery("n1", clustertest.Device("sda", wwn)), clustertest.Discovery("n2", clustertest.Device("sda", wwn)))
			if plan, text := s.plan(request); plan != nil || !strings.Contains(text, " "+other+", so the wipe would destroy that PV's data") {
				t.Errorf("%s, %s: want a refusal that names %s, got\n%s", name, request.Mode, other, text)
			}
		}
	}
}

func TestRecycleLeavesAPVThatChangedSinceThePlan(t *testing.T) {
	for _, request := range []retire.Request{erasing, reserving} {
		s := inService(t, state{})
		plan := s.accepted(request)
		s.Patch(pvA, "{spec: {claimRef: {uid: second}}, status: {phase: Bound}}")
		if summary, complete := s.run(plan); complete || len(s.Writes) > 0 || !strings.Contains(summary, "changed since the plan") {
			t.Errorf("wrote %v: %s", s.Writes, summary)
		}
	}
}

func TestReservingTakesOneWrite(t *testing.T) {
	s := inService(t, patched(`metadata: {annotations: {pv.kubernetes.io/bound-by-controller: "yes"}}`))
	for range 2 {
		summary, complete := s.run(s.accepted(reserving))
		if pv := s.a(); !complete || len(s.Writes) != 1 || *pv.Spec.ClaimRef != (corev1.ObjectReference{Namespace: "shop", Name: "next"}) ||
			pv.Annotations["pv.kubernetes.io/bound-by-controller"] != "" {
			t.Errorf("wrote %v, and left %v: %s", s.Writes, pv, summary)
		}
	}
}

// Otherwise the diskmaker of n1 would wipe its own disk for a PV of n10.
func TestRecycleConfinesTheWipeToThePVsNode(t *testing.T) {
	const key, name = "pv.kubernetes.io/provisioned-by", "local-volume-provisioner-n1"
	s := inService(t, patched("metadata: {annotations: {"+key+": "+name+"-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f}}"))
	s.AfterWrite = nil
	summary, complete := s.run(s.accepted(erasing))
	if pv := s.a(); complete || len(s.Writes) != 1 || pv.Annotations[key] != name || pv.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete {
		t.Errorf("wrote %v, and left %v: %s", s.Writes, pv, summary)
	}
}
