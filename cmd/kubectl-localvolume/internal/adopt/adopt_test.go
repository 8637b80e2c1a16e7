package adopt_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/adopt"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/schemas"
)

const (
	owned     = "metadata: {ownerReferences: [{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, name: db, uid: u}]}"
	finalized = "metadata: {finalizers: [" + schemas.OperatorFinalizer + "]}"
	deleting  = "metadata: {finalizers: [" + schemas.OperatorFinalizer + "], deletionTimestamp: 2026-01-01T00:00:00Z}"
	released  = "{spec: {claimRef: {namespace: shop, name: data, uid: u}}, status: {phase: Released}}"
	crd       = "CustomResourceDefinition/localvolumes.local.storage.openshift.io"
	db        = "LocalVolume/db"
	manager   = "DaemonSet/diskmaker-manager"
	configMap = "ConfigMap/local-provisioner"
)

// patches is by Kind/name. An empty one removes the object.
type patches = map[string]string

func newSite(t *testing.T, changes patches, more ...string) *clustertest.Server {
	s := clustertest.New(t, clustertest.Site("n1"), clustertest.PV("a", "n1", "sda"),
		clustertest.Volume("db", "devicePaths: [/dev/disk/by-id/wwn-a]"), clustertest.Namespaced(schemas.StorageV1, "LocalVolumeDeviceLink", "a", ""),
		"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: localvolumes.local.storage.openshift.io}}")
	s.Add(more...)
	s.Change(changes)
	return s
}

func TestPlan(t *testing.T) {
	for name, c := range map[string]struct {
		patches
		more             []string
		refusal, warning string
	}{
		"nothing is wrong":   {},
		"the operator runs":  {more: []string{clustertest.Namespaced("apps/v1", "Deployment", "local-storage-operator", "spec: {replicas: 1}")}, refusal: "the operator still has Deployment/"},
		"a CRD has an owner": {patches: patches{crd: owned}, refusal: "has an owner, whose removal would delete it"},
		"a wrong namespace":  {patches: patches{db: "", configMap: ""}, refusal: "name the operator's with --namespace"},
		"a Released PV":      {patches: patches{"PersistentVolume/a": released}, warning: "a is Released, so a diskmaker will wipe it"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.patches, c.more...)
			plan, err := adopt.NewPlan(t.Context(), s.Client())
			if err != nil {
				expect(t, "the refusal", err.Error(), c.refusal)
			} else {
				expect(t, "the refusal", "", c.refusal)
				expect(t, "the warning", strings.Join(plan.Warnings, "\n"), c.warning)
			}
			if len(s.Writes) > 0 {
				t.Errorf("planning wrote: %v", s.Writes)
			}
		})
	}
}

// expect wants the text to hold a part, or with none, to be empty.
func expect(t *testing.T, what, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) || part == "" && text != "" {
		t.Errorf("%s is %q, want %q", what, text, part)
	}
}

// Once a volume's finalizer is gone, its deletion takes along whatever it still owns.
func TestDependentsAreFreedBeforeTheirOwner(t *testing.T) {
	for name, c := range map[string]struct {
		volume string
		want   []string
	}{
		"live":          {finalized, []string{"PUT " + manager, "PUT " + configMap, "PUT " + db}},
		"being deleted": {deleting, []string{"PUT " + manager, "PUT " + configMap, "PUT LocalVolumeDeviceLink/a", "PUT " + db}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, patches{db: c.volume, manager: owned, configMap: owned, "LocalVolumeDeviceLink/a": owned, "PersistentVolume/a": owned})
			plan, err := adopt.NewPlan(t.Context(), s.Client())
			if err == nil {
				_, err = plan.Run(t.Context())
			}
			if err != nil || !slices.Equal(s.Writes, c.want) {
				t.Fatalf("wrote %v, want %v (%v)", s.Writes, c.want, err)
			}
			for _, write := range c.want {
				if o := s.Get(strings.TrimPrefix(write, "PUT ")); o != nil && len(o.GetOwnerReferences())+len(o.GetFinalizers()) > 0 {
					t.Errorf("the operator still has a hold on %v", o)
				}
			}
		})
	}
}

// The first sync of an export must reach no disk that the running diskmaker does not.
func TestExport(t *testing.T) {
	const (
		forced = "storageClassDevices: [{storageClassName: fast, forceWipeDevicesAndDestroyAllData: true, devicePaths: [/dev/disk/by-id/wwn-a]}]"
		onN1   = "spec: {template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}}}}"
	)
	for name, c := range map[string]struct {
		patches
		more                       []string
		refusal, warning, has, not string
	}{
		"nothing is wrong": {has: "/dev/disk/by-id/wwn-a", not: "nodeSelector"},
		"force wipe":       {patches: patches{db: "spec: {" + forced + "}"}, warning: "force", has: "# FORCE WIPE"},
		"a hazard": {patches: patches{db: "spec: {storageClassDevices: [{storageClassName: fast, forceWipeDevicesAndDestroyAllData: true, devicePaths: [/dev/sdb]}]}"},
			warning: "lint and render will refuse it until you mend or accept this hazard in it: LocalVolume/db"},
		"force wipe on a volume that is being deleted": {
			patches: patches{db: "{" + deleting + ", spec: {" + forced + "}}"}, warning: "Force wipe is left out", has: "takes back the disks", not: "forceWipeDevicesAndDestroyAllData",
		},
		"a volume that is being deleted and has no PV": {
			patches: patches{"LocalVolume/old": deleting}, more: []string{clustertest.Volume("old", "devicePaths: [/dev/disk/by-id/wwn-freed]")}, warning: "so it is left out", not: "wwn-freed",
		},
		"an entry that the diskmaker ignores": {
			patches: patches{db: "spec: {storageClassDevices: [{storageClassName: fast, devicePaths: [/dev/disk/by-id/wwn-ignored]}, {storageClassName: fast, devicePaths: [/dev/disk/by-id/wwn-a]}]}"},
			warning: "the diskmaker ignores it", has: "wwn-a", not: "wwn-ignored",
		},
		"the diskmaker runs on fewer nodes": {patches: patches{manager: onN1}, warning: "nodeSelector is pinned", has: "key: zone"},
		"a node has no diskmaker pod":       {more: []string{clustertest.Node("n2")}, warning: "nodeSelector leaves out n2", has: "operator: NotIn"},
		"a toleration would reach a node": {
			patches: patches{"Node/n2": "spec: {taints: [{key: infra, effect: NoSchedule}]}", db: "spec: {tolerations: [{key: infra, operator: Exists}]}"},
			more:    []string{clustertest.Node("n2")}, refusal: "the diskmaker would start on node n2",
		},
		"a set has a PV of a ZFS volume": {
			patches: patches{"PersistentVolume/z": "metadata: {labels: {storage.openshift.com/owner-kind: LocalVolumeSet, storage.openshift.com/owner-name: pool}}"},
			more:    []string{clustertest.Set("pool", "maxDeviceCount: 1"), clustertest.PV("z", "n1", "zd16")},
			warning: "setExclusions leaves out zd*", has: "setExclusions:\n  - drbd*\n  - nbd*\n  - rbd*\n  - zram*\n",
		},
		"a volume has a PV of one":        {more: []string{clustertest.PV("z", "n1", "zd16")}, not: "setExclusions"},
		"a class has no StorageClass":     {patches: patches{"StorageClass/fast": ""}, refusal: "the first sync would make its first PVs"},
		"a class is not in the ConfigMap": {patches: patches{configMap: "data: {storageClassMap: '{}'}"}, refusal: "the first sync would make its first PVs"},
		"the symlinks are elsewhere":      {patches: patches{configMap: "data: {storageClassMap: 'fast: {hostDir: /mnt/disks/fast}'}"}, refusal: "would claim its disks a second time"},
		"a class retains":                 {patches: patches{"StorageClass/fast": "reclaimPolicy: Retain"}, has: "reclaimPolicy: Retain"},
		"a Released PV":                   {patches: patches{"PersistentVolume/a": released}, warning: "a diskmaker will wipe it"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.patches, c.more...)
			manifests, warnings, err := adopt.Export(t.Context(), s.Client(), "")
			refusal := ""
			if err != nil {
				refusal = err.Error()
			}
			expect(t, "the refusal", refusal, c.refusal)
			if !strings.Contains(strings.Join(warnings, "\n"), c.warning) {
				t.Errorf("%q is not among the warnings: %v", c.warning, warnings)
			}
			if !strings.Contains(manifests, c.has) || c.not != "" && strings.Contains(manifests, c.not) || len(s.Writes) > 0 {
				t.Errorf("want %q, no %q and no write; got %v and\n%s", c.has, c.not, s.Writes, manifests)
			}
		})
	}
}

func TestTrackingMarks(t *testing.T) {
	const (
		namespace = "Namespace/" + schemas.DefaultNamespace
		marked    = "metadata: {labels: {app.kubernetes.io/instance: old, team: storage}, annotations: {argocd.argoproj.io/tracking-id: 'old:x'}}"
		rendered  = "metadata: {labels: {app.kubernetes.io/managed-by: lvrender}}"
		rbac      = "rbac.authorization.k8s.io/v1"
	)
	operators := []string{namespace, "StorageClass/fast", crd, db}
	ours := []string{"ServiceAccount/a", "Role/a", "RoleBinding/a", "Job/a", "ClusterRole/a-" + schemas.DefaultNamespace, "ClusterRoleBinding/a-" + schemas.DefaultNamespace}
	// The user's own account, and the role of a render in another namespace.
	others := []string{"ServiceAccount/b", "ClusterRole/a-other-" + schemas.DefaultNamespace}
	for name, c := range map[string]struct {
		patches
		forbidden       [2]string
		keep            []string
		warning, undone string
	}{
		"from the operator":          {keep: ours},
		"from a renamed application": {patches: patches{configMap: rendered}, warning: "has been synced here already"},
		"roles may not be read":      {patches: patches{configMap: rendered}, forbidden: [2]string{"GET", "/roles"}, keep: ours, warning: "have a cluster administrator run adopt", undone: "have a cluster administrator run adopt"},
		"the Namespace may not be edited": {
			forbidden: [2]string{"PUT", "/namespaces/" + schemas.DefaultNamespace}, keep: append([]string{namespace}, ours...),
			undone: "kubectl annotate namespace openshift-local-storage argocd.argoproj.io/tracking-id- && kubectl label namespace openshift-local-storage app.kubernetes.io/instance-",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.patches,
				clustertest.Namespaced("v1", "ServiceAccount", "a", ""), clustertest.Namespaced("v1", "ServiceAccount", "b", ""),
				clustertest.Namespaced(rbac, "Role", "a", ""), clustertest.Namespaced(rbac, "RoleBinding", "a", ""), clustertest.Namespaced("batch/v1", "Job", "a", ""))
			for _, title := range append(ours[4:], others[1]) {
				kind, name, _ := strings.Cut(title, "/")
				s.Add("{apiVersion: " + rbac + ", kind: " + kind + ", metadata: {name: " + name + "}}")
			}
			for _, title := range append(ours, others[1]) {
				s.Patch(title, rendered)
			}
			all := slices.Concat(operators, ours, others)
			for _, title := range all {
				s.Patch(title, marked)
			}
			s.Forbid(c.forbidden[0], c.forbidden[1])
			plan, err := adopt.NewPlan(t.Context(), s.Client())
			var outcome cluster.Outcome
			if err == nil {
				outcome, err = plan.Run(t.Context())
			}
			if err != nil {
				t.Fatal(err)
			}
			expect(t, "the warning", strings.Join(plan.Warnings, "\n"), c.warning)
			expect(t, "what is left undone", strings.Join(outcome.Warnings, "\n"), c.undone)
			if outcome.Complete != (c.undone == "") {
				t.Errorf("the run is complete: %t, and says %q", outcome.Complete, outcome.Summary)
			}
			if again, err := adopt.NewPlan(t.Context(), s.Client()); err != nil || (again.Run == nil) != (c.undone == "") {
				t.Errorf("a second plan is %v (%v)", again, err)
			}
			for _, title := range all {
				o, keep := s.Get(title), slices.Contains(c.keep, title) || slices.Contains(others, title)
				if (o.GetLabels()["app.kubernetes.io/instance"] != "") != keep || (o.GetAnnotations()["argocd.argoproj.io/tracking-id"] != "") != keep || o.GetLabels()["team"] == "" {
					t.Errorf("%s must keep its marks: %t, and its other labels; it has %v and %v", title, keep, o.GetLabels(), o.GetAnnotations())
				}
			}
		})
	}
}

// A retired volume is not in the cluster, but its class is still rendered and marked.
func TestTheClassOfARetiredVolumeLosesItsMarks(t *testing.T) {
	const mark = "argocd.argoproj.io/tracking-id"
	s := newSite(t, patches{db: "", "StorageClass/fast": "metadata: {annotations: {" + mark + ": 'old:x'}}"})
	plan, err := adopt.NewPlan(t.Context(), s.Client())
	if err != nil || plan.Run == nil {
		t.Fatalf("the plan is %v (%v)", plan, err)
	}
	if _, err := plan.Run(t.Context()); err != nil || s.Get("StorageClass/fast").GetAnnotations()[mark] != "" {
		t.Errorf("the class has kept its mark (%v)", err)
	}
}
