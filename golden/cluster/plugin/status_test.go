package plugin

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

func TestStatusWaitsUntilReady(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "d1", "d2")
	s.run(t, "status", "LocalVolume/db", "--wait", "--timeout", "1s").expect(t, 1, "has no LocalVolume/db")
	s.sync(t, volume("db", "d1", "d2"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.bind(t, pvs[0])
	s.run(t, "status").expect(t, 1, s.b+" ready 0 0 0 0 0 the diskmaker has taken no disk", "Not ready: LocalVolume/db.")

	defer time.AfterFunc(time.Second, func() { s.attach(s.b, "d1") }).Stop()
	s.run(t, "status", "--wait").expect(t, 0, "Ready.").wroteNothing(t)
	s.awaitPhase(t, corev1.VolumeAvailable, "pv-"+s.b+"-d1")
	s.run(t, "status", "--min-per-node", "2").expect(t, 1, s.fill("LocalVolume/db SITE-db SITE-a ready 1 1 0 0 200Gi LocalVolume/db"), "the node has 1 of 2 PVs")

	var got, want any
	must(t, json.Unmarshal([]byte(s.run(t, "status", "-o", "json").expect(t, 0).Stdout), &got))
	must(t, json.Unmarshal([]byte(s.fill(`{"namespace": "SITE", "ready": true,
		"volumes": [{"kind": "LocalVolume", "name": "db", "ready": true, "rows": [
			{"class": "SITE-db", "node": "SITE-a", "diskmakerReady": true, "pvs": {"available": 1, "bound": 1, "released": 0, "other": 0}, "capacity": "200Gi"},
			{"class": "SITE-db", "node": "SITE-b", "diskmakerReady": true, "pvs": {"available": 1, "bound": 0, "released": 0, "other": 0}, "capacity": "100Gi"}]}],
		"notes": ["On SITE-a, SITE-b, no discovery result shows every PV's disk, so a dead disk or old data can go unnoticed there."],
		"faulty": [], "stranded": [], "released": [], "dueForWipe": [], "mismatched": [], "retiring": [], "operator": []}`)), &want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("JSON is %v, want %v", got, want)
	}
}

func TestStatusSaysWhyThereIsNoPV(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.AddNodes(t, controlplane.Node(s.name+"-c", map[string]string{"site": s.name}, corev1.Taint{Key: "dedicated", Value: "gpu", Effect: corev1.TaintEffectNoSchedule}))
	s.sync(t, volume("db", "d1"), strings.Replace(volume("lost", "d2"), "[SITE]", "[nowhere]", 1))
	s.Apply(t, s.fill(volume("unrendered", "d3")))
	// An event counts only if it is no older than the diskmaker's pod.
	for i, message := range []string{"latest", "earlier"} {
		s.Apply(t, s.fill(fmt.Sprintf(`---
apiVersion: v1
kind: Event
metadata: {name: db.%d, namespace: SITE}
involvedObject: {kind: LocalVolume, name: db, namespace: SITE}
type: Warning
reason: ErrorFindingMatchingDisk
message: "SITE-a - %s\nline"
lastTimestamp: "2226-01-0%dT00:00:00Z"
`, i, message, 2-i)))
	}
	s.run(t, "status").expect(t, 1,
		s.fill(`SITE-db SITE-a ready 0 0 0 0 0 ErrorFindingMatchingDisk: latest\nline`),
		s.fill("SITE-db SITE-b ready 0 0 0 0 0 the diskmaker has taken no disk"),
		s.fill("SITE-db SITE-c not ready 0 0 0 0 0 the taint dedicated=gpu:NoSchedule is not tolerated"),
		"LocalVolume/lost - - - - - - - - no node matches",
		s.fill("SITE-unrendered SITE-a ready 0 0 0 0 0 the class is missing from ConfigMap/local-provisioner"))
	// Neither a taint nor an empty selection is a matter of counting PVs.
	s.run(t, "status", "LocalVolume/db", "--min-per-node", "0", "--all-disks=false").expect(t, 1)
	s.run(t, "status", "LocalVolume/lost", "--min-per-node", "0", "--all-disks=false").expect(t, 1)
	s.kubectl(t, "label", "node", s.name+"-c", "site-")
	s.run(t, "status", "LocalVolume/db", "--min-per-node", "0", "--all-disks=false").expect(t, 0)
	s.run(t, "status", "LocalVolume/db", "--min-per-node", "0").expect(t, 1, "it has no PV on any node")
}

func TestStatusListsPVsThatNeedAttention(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "kept", "dropped", "orphan", "released", "retained")
	s.attach(s.b, "kept")
	s.sync(t, volume("db", "kept", "dropped", "released", "retained"), volume("old", "orphan"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.diskmaker.pause(true)
	s.sync(t, strings.Replace(volume("db", "kept", "released", "retained"), "Block", "Filesystem", 1))
	s.release(t, pvs[3])
	s.retain(t, pvs[4])
	s.Apply(t, s.fill(installed))

	var report map[string]json.RawMessage
	must(t, json.Unmarshal([]byte(s.run(t, "status", "-o", "json").expect(t, 0).Stdout), &report))
	for list, want := range map[string][]string{"stranded": pvs[1:3], "dueForWipe": pvs[3:4]} {
		var notices []struct{ PV string }
		must(t, json.Unmarshal(report[list], &notices))
		var got []string
		for _, notice := range notices {
			got = append(got, notice.PV)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %v, want %v", list, got, want)
		}
	}
	s.run(t, "status").expect(t, 0,
		pvs[1]+" LocalVolume/db "+s.a+" LocalVolume/db no longer lists it",
		pvs[2]+" LocalVolume/old "+s.a+" its owner, LocalVolume/old, is not among the volumes and sets",
		"refuses it for now: the operator is running",
		"released by claim "+s.name+"/"+pvs[3],
		"its mode is Block, its class's Filesystem; its reclaim policy is Retain, its class's Delete",
		"The operator is running (Subscription/local-storage,")
}

func TestStatusListsAPVWhoseClaimIsBeingDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "doomed", "retained", "used")
	s.sync(t, volume("db", "doomed", "retained", "used"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	for _, pv := range pvs {
		s.bind(t, pv)
		s.kubectl(t, "patch", "pvc", pv, "-p", `{"metadata":{"finalizers":["example.com/in-use"]}}`)
	}
	s.retain(t, pvs[1])
	s.kubectl(t, "delete", "--wait=false", "pvc", pvs[0], pvs[1])
	r := s.run(t, "status").expect(t, 1, "due to be wiped", "its claim "+s.name+"/"+pvs[0]+" is being deleted")
	if listed := strings.Count(r.Stdout, "is being deleted"); listed != 1 {
		t.Errorf("%d PVs are listed, want 1", listed)
	}
}

func TestStatusWaitsForTheRollout(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := append(s.attach(s.a, "d1"), s.attach(s.b, "d1")...)
	s.sync(t, volume("db", "d1"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.kubectl(t, "patch", "daemonset/diskmaker-manager", "-p",
		`{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null},"template":{"metadata":{"annotations":{"changed":"yes"}}}}}`)
	s.kubectl(t, "wait", "daemonset/diskmaker-manager", "--for=jsonpath={.status.observedGeneration}=2", "--timeout=2m")
	s.run(t, "status").expect(t, 0)
	s.run(t, "status", "--wait", "--timeout", "0s").expect(t, 1, "Not ready: DaemonSet/diskmaker-manager has rolled out 0 of 2 pods.")
	s.kubectl(t, "delete", "--wait=false", "pods", "--all")
	s.run(t, "status", "--wait").expect(t, 0, "Ready.")
}

// It selects every node, and so needs a cluster of its own.
func TestStatusOfAVolumeWithNoSelector(t *testing.T) {
	t.Parallel()
	c := controlplane.Start(t, options)
	c.Apply(t, toYAML(t, storageCRDs(t)...))
	s := newSiteIn(t, equip(t, c))
	s.AddNodes(t, controlplane.Node("master", nil, corev1.Taint{Key: "node-role.kubernetes.io/master", Effect: corev1.TaintEffectNoSchedule}))
	pvs := append(s.attach(s.a, "d1"), s.attach(s.b, "d1")...)
	s.sync(t, strings.Replace(volume("db", "d1"), onSite, "", 1))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.run(t, "status").expect(t, 0, "master not ready 0 0 0 0 0 the taint node-role.kubernetes.io/master:NoSchedule is not tolerated")

	// A taint that passes excuses no node.
	s.AddNodes(t, controlplane.Node("joining", nil, corev1.Taint{Key: corev1.TaintNodeNetworkUnavailable, Effect: corev1.TaintEffectNoSchedule}))
	s.run(t, "status").expect(t, 1, "joining not ready")
}
