package impact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/impact"
)

func claim(metadata, spec string) string {
	return object("v1", "PersistentVolumeClaim", "data, namespace: shop"+metadata, "spec: {"+spec+"}")
}

func TestADeletedClaimIsAWipeUnlessItIsKnownToBeRetained(t *testing.T) {
	const (
		argo  = "argocd.argoproj.io/sync-options: Prune=false"
		flux  = "kustomize.toolkit.fluxcd.io/prune: disabled"
		force = ", annotations: {kustomize.toolkit.fluxcd.io/force: enabled}"
		fast  = "storageClassName: fast"
	)
	db, retain := volume("db", volumeSpec(on("w0"), "fast", "/dev/a")), class("reclaimPolicy: Retain")
	stateful := func(replicas int, policy string) string {
		return object("apps/v1", "StatefulSet", "pg, namespace: shop", fmt.Sprintf(
			"spec: {replicas: %d, persistentVolumeClaimRetentionPolicy: {%s}, volumeClaimTemplates: [{metadata: {name: data}, spec: {%s}}]}", replicas, policy, fast))
	}
	pv := func(spec string) string { return object("v1", "PersistentVolume", "own", "spec: {"+spec+"}") }
	ceph := object("ocs.openshift.io/v1", "StorageCluster", "ocs, namespace: shop", "spec: {storageDeviceSets: [{dataPVCTemplate: {spec: {"+fast+"}}}]}")
	for _, c := range []struct {
		name string
		// both is on both sides.
		both, before, after, want string
	}{
		{name: "class deletes", before: claim("", fast), want: "wipe"},
		{name: "class retains", both: retain, before: claim("", fast)},
		{name: "class retains only from now on", before: claim("", fast), after: retain, want: "wipe"},
		{name: "class is another's", both: retain, before: claim("", "storageClassName: nfs"), want: "may wipe"},
		{name: "default class", both: retain, before: claim("", ""), want: "may wipe"},
		{name: "old annotation overrides the class", both: retain, before: claim(", annotations: {volume.beta.kubernetes.io/storage-class: nfs}", fast), want: "may wipe"},
		{name: "own PV retains by default", both: pv(""), before: claim("", "volumeName: own")},
		{name: "own PV deletes", both: retain + pv("persistentVolumeReclaimPolicy: Delete"), before: claim("", fast+", volumeName: own"), want: "wipe"},
		{name: "own PV deletes from now on", before: pv("") + claim("", "volumeName: own"), after: pv("persistentVolumeReclaimPolicy: Delete"), want: "wipe, may wipe"},
		{name: "moved to another namespace", before: claim("", fast), after: strings.Replace(claim("", fast), "shop", "store", 1), want: "wipe"},
		{name: "kept by both engines", before: claim(", annotations: {"+argo+", "+flux+"}", fast)},
		{name: "kept by Flux alone", before: claim(", annotations: {"+flux+"}", fast), want: "may wipe"},
		{name: "kept by Argo CD alone", before: claim(", annotations: {"+argo+"}", fast), want: "may wipe"},
		{name: "replaced by Flux", before: claim(force, fast), after: claim(force, "storageClassName: slow"), want: "may wipe"},
		{name: "grown under Flux's force", before: claim(force, fast), after: claim(force, fast+", resources: {requests: {storage: 2Gi}}")},
		{name: "replaced by Argo CD", before: claim("", fast), after: claim(`, annotations: {argocd.argoproj.io/sync-options: "Force=true, Replace=true"}`, fast), want: "may wipe"},
		{name: "namespace", both: retain + config("namespace: disks"), before: object("v1", "Namespace", "shop", ""), want: "may wipe"},
		{name: "project", before: object("project.openshift.io/v1", "Project", "shop", ""), want: "may wipe"},
		{name: "StatefulSet that keeps its claims", before: stateful(3, "")},
		{name: "StatefulSet that deletes them", before: stateful(3, "whenDeleted: Delete"), want: "may wipe"},
		{name: "StatefulSet scaled down", before: stateful(3, "whenScaled: Delete"), after: stateful(2, "whenScaled: Delete"), want: "may wipe"},
		{name: "StatefulSet scaled up", before: stateful(2, "whenScaled: Delete"), after: stateful(3, "whenScaled: Delete")},
		{name: "StatefulSet renumbered", before: stateful(2, "whenScaled: Delete"), after: strings.Replace(stateful(2, "whenScaled: Delete"), "replicas", "ordinals: {start: 1}, replicas", 1), want: "may wipe"},
		{name: "operator's resource that drops its claims", before: ceph, after: object("ocs.openshift.io/v1", "StorageCluster", "ocs, namespace: shop", "spec: {}"), want: "may wipe"},
		{name: "operator's resource", before: ceph, want: "may wipe"},
		{name: "operator's resource on a class that retains", both: retain, before: ceph},
		{name: "operator's resource with no claims", before: object("example.com/v1", "Widget", "w", "spec: {size: 3}")},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, all := []string{}, predict(t, mustRender(t, db+c.both+c.before), mustRender(t, db+c.both+c.after))
			for _, found := range all {
				if found.Impact == impact.Wipe {
					got = append(got, map[bool]string{true: "wipe", false: "may wipe"}[found.Certain])
				}
			}
			if strings.Join(got, ", ") != c.want || len(all) == 0 {
				t.Errorf("got %q, want %q, in %+v", got, c.want, all)
			}
		})
	}
}
