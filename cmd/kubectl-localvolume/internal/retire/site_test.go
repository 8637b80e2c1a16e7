package retire_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
	"github.com/lvrender/lvrender/schemas"
)

// The PV that the tests retire, and its temporary owner.
const (
	pvA    = "PersistentVolume/a"
	ownerA = "LocalVolume/retire-uid-a"
)

// Patches for a PV.
const (
	bound    = "{spec: {claimRef: {namespace: shop, name: data, uid: uid-data}}, status: {phase: Bound}}"
	released = "{spec: {claimRef: {namespace: shop, name: data, uid: uid-data}}, status: {phase: Released}}"
	retained = "spec: {persistentVolumeReclaimPolicy: Retain}"
	deleting = "metadata: {deletionTimestamp: 2026-01-01T00:00:00Z}"
	ofSet    = "metadata: {labels: {storage.openshift.com/owner-kind: LocalVolumeSet, storage.openshift.com/owner-name: pool}}"
	// begun is how an interrupted run leaves an Available PV after its first write, and paused a Released one.
	begun = `{metadata: {annotations: {lvrender.dev/retiring: '{"pv": "a", "uid": "uid-a", "node": "n1", "mode": "erase", "owner": {"kind": "LocalVolume", "name": "db"}}'}},
	  spec: {claimRef: {namespace: openshift-local-storage, name: retire-uid-a}}}`
	paused = `{metadata: {annotations: {lvrender.dev/retiring: '{"pv": "a", "uid": "uid-a", "node": "n1", "mode": "erase", "owner": {"kind": "LocalVolume", "name": "db"},
	  "claim": {"namespace": "shop", "name": "data", "uid": "uid-data"}}'}}, spec: {claimRef: {namespace: openshift-local-storage, name: retire-uid-a}}}`
	// handedOver follows begun: the PV is its temporary owner's. With wiping too, --erase has asked for the wipe.
	handedOver = "metadata: {labels: {storage.openshift.com/owner-name: retire-uid-a}}"
	wiping     = "{spec: {claimRef: {uid: made-up}}, status: {phase: Released}}"
)

const claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data, uid: uid-data}}"

// site is a cluster with the nodes n1 and n2. LocalVolume/db has left the PVs a and b on n1, and c on n2.
type site struct {
	*clustertest.Server
	t *testing.T
	// wiped and unlinked name the PVs whose disks the diskmaker has erased, and whose symlinks it has removed.
	wiped, unlinked []string
}

// state is how a case differs from a new site.
type state struct {
	// a is patches for the PV a.
	a   []string
	add []string
	// patch is by Kind/name. An empty patch removes the object.
	patch map[string]string
}

func newSite(t *testing.T, differences state) *site {
	s := &site{t: t, Server: clustertest.New(t, clustertest.Site("n1", "n2"),
		clustertest.PV("a", "n1", "sda"), clustertest.PV("b", "n1", "sdb"), clustertest.PV("c", "n2", "sda"))}
	s.Add(differences.add...)
	for _, patch := range differences.a {
		s.Patch(pvA, patch)
	}
	s.Change(differences.patch)
	s.Host = func(*corev1.Pod) (string, corev1.PodPhase) { return "", corev1.PodSucceeded }
	s.AfterWrite = func() { s.binder(); s.diskmaker() }
	return s
}

func onlyA(mode retire.Mode) retire.Request { return retire.Request{PVs: []string{"a"}, Mode: mode} }

// plan returns all that the user reads before saying yes. The plan is nil if it is refused.
func (s *site) plan(request retire.Request) (*cluster.Plan, string) {
	s.t.Helper()
	writes := len(s.Writes)
	plan, err := retire.NewPlan(s.t.Context(), s.Client(), request)
	if len(s.Writes) > writes {
		s.t.Fatalf("planning wrote: %v", s.Writes[writes:])
	}
	if err != nil {
		return nil, err.Error()
	}
	return plan, plan.Text + strings.Join(plan.Warnings, "\n")
}

func (s *site) accepted(request retire.Request) *cluster.Plan {
	s.t.Helper()
	plan, text := s.plan(request)
	if plan == nil {
		s.t.Fatal(text)
	}
	return plan
}

// run takes each PV as far as it goes without waiting.
func (s *site) run(plan *cluster.Plan) (summary string, complete bool) {
	s.t.Helper()
	if plan.Run == nil {
		return "", true
	}
	outcome, err := plan.Run(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	return outcome.Summary, outcome.Complete
}

func typed[T any](s *site, object *cluster.Object) *T {
	if object == nil {
		return nil
	}
	var read cluster.Reader
	value := cluster.As[T](&read, object)
	if read.Err != nil {
		s.t.Fatal(read.Err)
	}
	return value
}

func (s *site) a() *corev1.PersistentVolume { return typed[corev1.PersistentVolume](s, s.Get(pvA)) }

// binder does what the PV controller does: it gives each PV the phase that its claimRef calls for.
func (s *site) binder() {
	for _, object := range s.All("PersistentVolume") {
		pv, phase := typed[corev1.PersistentVolume](s, object), corev1.VolumeAvailable
		if ref := pv.Spec.ClaimRef; ref != nil && ref.UID != "" {
			phase = corev1.VolumeReleased
			if claim := s.Get("PersistentVolumeClaim/" + ref.Name); claim != nil && claim.GetUID() == ref.UID {
				phase = corev1.VolumeBound
			}
		}
		if pv.Status.Phase != phase && pv.Status.Phase != corev1.VolumeFailed {
			s.Patch("PersistentVolume/"+pv.Name, fmt.Sprintf("status: {phase: %s}", phase))
		}
	}
}

// diskmaker wipes and deletes a Released PV whose policy is Delete. It removes a
// deleted PV's symlink only for an owner that is being deleted too, and selects the node.
func (s *site) diskmaker() {
	for _, object := range s.All("PersistentVolume") {
		pv, title := typed[corev1.PersistentVolume](s, object), "PersistentVolume/"+object.GetName()
		node := strings.TrimSuffix(pv.Labels[corev1.LabelHostname], ".example.com")
		if s.Get("Pod/diskmaker-"+node) == nil {
			continue
		}
		if pv.Status.Phase == corev1.VolumeReleased && pv.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete && !slices.Contains(s.wiped, pv.Name) {
			s.wiped = append(s.wiped, pv.Name)
			s.Delete(title)
		}
		owner := typed[schemas.LocalVolume](s, s.Get(path.Join(pv.Labels[schemas.OwnerKindLabel], pv.Labels[schemas.OwnerNameLabel])))
		if current := s.Get(title); current != nil && current.GetDeletionTimestamp() != nil && pv.Status.Phase != corev1.VolumeBound &&
			owner != nil && owner.DeletionTimestamp != nil && selectsOnly(owner, node) {
			s.unlinked = append(s.unlinked, pv.Name)
			s.Purge(title)
		}
	}
}

func selectsOnly(v *schemas.LocalVolume, node string) bool {
	return v.Spec.NodeSelector != nil && fmt.Sprint(v.Spec.NodeSelector.NodeSelectorTerms) == fmt.Sprint([]corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: corev1.NodeSelectorOpIn, Values: []string{node}}},
	}})
}

func link(pv string, names ...string) string {
	return clustertest.Namespaced(schemas.StorageV1, "LocalVolumeDeviceLink", pv, "status: {validLinkTargets: ["+strings.Join(names, ", ")+"]}")
}

func elsewhere(object string) string {
	return strings.ReplaceAll(object, schemas.DefaultNamespace, "other")
}

func lists(name, paths string) string { return clustertest.Volume(name, "devicePaths: ["+paths+"]") }

func forces(paths string) string {
	return clustertest.Volume("new", "forceWipeDevicesAndDestroyAllData: true, devicePaths: ["+paths+"]")
}

const onN2 = "spec: {nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n2]}]}]}}"
