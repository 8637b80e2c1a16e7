package churn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// daemonSet returns one revision, with these fields in its metadata, its pods' annotations and its pod spec.
func daemonSet(metadata, annotations, pod string) string {
	return fmt.Sprintf("---\n{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a, %s}, spec: {template: {metadata: {annotations: {%s}}, spec: {%s}}}}\n",
		metadata, annotations, pod)
}

func pod(fields string) string { return daemonSet("", "", fields) }

func object(version, kind, fields string) string {
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: a}, %s}\n", version, kind, fields)
}

// account returns the counts and causes of the one object in a stream.
func account(t *testing.T, revisions ...string) []string {
	t.Helper()
	var tracker Tracker
	if err := tracker.Read(t.Context(), strings.NewReader(strings.Join(revisions, ""))); err != nil {
		t.Fatal(err)
	}
	summary := tracker.Summary()
	if len(summary.Objects) != 1 {
		t.Fatalf("found %d objects, want 1", len(summary.Objects))
	}
	o := summary.Objects[0]
	lines, names := []string{fmt.Sprintf("%d updates, %d rollouts", o.Updates, o.Rollouts)}, []string{}
	for _, cause := range o.Causes {
		lines = append(lines, fmt.Sprintf("%s %d %s", cause.Name, cause.Updates, strings.Join(append(cause.Fields, cause.Managers...), " ")))
		names = append(names, cause.Name)
		if cause.Remedy == "" {
			t.Errorf("%s has no remedy", cause.Name)
		}
	}
	if diff := cmp.Diff(names, summary.Causes); diff != "" {
		t.Errorf("top-level causes (-want +got):\n%s", diff)
	}
	return lines
}

func TestCauses(t *testing.T) {
	const (
		dep      = "operator.openshift.io/dep-cloud.secret"
		depField = "spec.template.metadata.annotations[" + dep + "]"
		terms    = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [%s, %s]}}}"
		termA    = "{matchExpressions: [{key: a, operator: Exists}]}"
		termB    = "{matchExpressions: [{key: b, operator: Exists}]}"
	)
	ordered := daemonSet("ownerReferences: [{name: a, uid: a}, {name: b, uid: b}]", "", fmt.Sprintf(terms, termA, termB))
	shuffled := daemonSet("ownerReferences: [{name: b, uid: b}, {name: a, uid: a}]", "", fmt.Sprintf(terms, termB, termA))
	release := func(n int) string {
		return daemonSet(fmt.Sprintf("annotations: {spec-hash: h%d}", n), fmt.Sprintf("checksum/config: c%d", n), fmt.Sprintf("containers: [{name: c, image: 'c:%d'}]", n))
	}
	for name, c := range map[string]struct{ revisions, want []string }{
		"an order that comes back is no flip-flop": {
			[]string{ordered, shuffled, ordered},
			[]string{"2 updates, 2 rollouts", "reordered 2 metadata.ownerReferences " +
				"spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"},
		},
		"owners of any kind": {
			[]string{
				"---\n{kind: Widget, metadata: {name: a, ownerReferences: [{uid: a}, {uid: b}]}}\n",
				"---\n{kind: Widget, metadata: {name: a, ownerReferences: [{uid: b}, {uid: a}]}}\n",
			},
			[]string{"1 updates, 0 rollouts", "reordered 1 metadata.ownerReferences"},
		},
		"the order of env is a real change": {
			[]string{pod("containers: [{name: c, env: [{name: A}, {name: B}]}]"), pod("containers: [{name: c, env: [{name: B}, {name: A}]}]")},
			[]string{"1 updates, 1 rollouts"},
		},
		"a new order beside a real change": {
			[]string{pod("volumes: [{name: a}, {name: b}]"), pod("hostPID: true, volumes: [{name: b}, {name: a}]")},
			[]string{"1 updates, 1 rollouts"},
		},
		"defaults that come and go": {
			[]string{pod(""), pod("dnsPolicy: ClusterFirst, securityContext: {}"), pod("")},
			[]string{"2 updates, 0 rollouts", "defaults 2 spec.template.spec.dnsPolicy spec.template.spec.securityContext"},
		},
		"leaving a default is a real change": {
			[]string{pod(""), pod("dnsPolicy: Default")}, []string{"1 updates, 1 rollouts"},
		},
		"a manifest and its stored Service": {
			[]string{object("v1", "Service", "spec: {ports: [{port: 1}]}"), object("v1", "Service", "spec: {clusterIP: 10.0.0.1, ports: [{port: 1, protocol: TCP}]}")},
			[]string{"1 updates, 0 rollouts", "defaults 1 spec.clusterIP spec.ports[port=1].protocol"},
		},
		"replicas defaulted, then scaled": {
			[]string{object("apps/v1", "Deployment", "spec: {}"), object("apps/v1", "Deployment", "spec: {replicas: 1}"), object("apps/v1", "Deployment", "spec: {replicas: 2}")},
			[]string{"2 updates, 0 rollouts", "defaults 1 spec.replicas"},
		},
		"a dependency hash that alternates": {
			[]string{daemonSet("", dep+": a", ""), daemonSet("", dep+": b", ""), daemonSet("", dep+": a", ""), daemonSet("", dep+": b", "")},
			[]string{"3 updates, 3 rollouts", "flip-flop 2 " + depField, "hash-only 3 " + depField},
		},
		"a spec hash that changes alone": {
			[]string{daemonSet("", "", ""), daemonSet("annotations: {example.com/specHash: a}", "", ""), daemonSet("annotations: {example.com/specHash: b}", "", "")},
			[]string{"2 updates, 0 rollouts", "hash-only 2 metadata.annotations[example.com/specHash]"},
		},
		"a hash of an unsorted spec": {
			[]string{daemonSet("", "checksum: a", "volumes: [{name: a}, {name: b}]"), daemonSet("", "checksum: b", "volumes: [{name: b}, {name: a}]")},
			[]string{"1 updates, 1 rollouts", "hash-only 1 spec.template.metadata.annotations.checksum", "reordered 1 spec.template.spec.volumes"},
		},
		"what only looks like a hash annotation": {
			[]string{daemonSet("", "", ""), daemonSet("labels: {hash: a}", "", ""), daemonSet("labels: {hash: a}", "vault.hashicorp.com/role: a", "")},
			[]string{"2 updates, 1 rollouts"},
		},
		"an honest upgrade": {
			[]string{release(1), release(2), release(2), release(3)}, []string{"2 updates, 2 rollouts"},
		},
		"insertions do not shift other items": {
			[]string{
				pod("containers: [{name: a, image: x}]"), pod("containers: [{name: b, image: z}, {name: a, image: x}]"),
				pod("containers: [{name: c, image: x}, {name: b, image: z}, {name: a, image: x}]"),
			},
			[]string{"2 updates, 2 rollouts"},
		},
		"a cycle of three, in any kind": {
			[]string{object("x/v1", "W", "size: 1"), object("x/v1", "W", "size: 2"), object("x/v1", "W", "size: 3"), object("x/v1", "W", "size: 1")},
			[]string{"3 updates, 0 rollouts", "flip-flop 1 size"},
		},
		"a CronJob has no rollout": {
			[]string{object("batch/v1", "CronJob", "spec: {}"), object("batch/v1", "CronJob", "spec: {jobTemplate: {spec: {template: {spec: {hostPID: true}}}}}")},
			[]string{"1 updates, 0 rollouts"},
		},
		"status, server metadata and nulls": {
			[]string{
				object("x/v1", "W", "status: {a: 1}"), object("x/v1", "W", "status: {a: 2}"), object("x/v1", "W", "status: {a: 1}, spec: null"),
				"---\n{apiVersion: x/v1, kind: W, metadata: {name: a, generation: 2, annotations: {deployment.kubernetes.io/revision: '2'}}}\n",
			},
			[]string{"0 updates, 0 rollouts"},
		},
		"a new object of the same name": {
			[]string{daemonSet("uid: a", "", ""), daemonSet("uid: a", "", "hostPID: true"), daemonSet("uid: b", "", "")},
			[]string{"1 updates, 1 rollouts"},
		},
		"a finalizer's life": {
			[]string{pod(""), daemonSet("finalizers: [a]", "", ""), daemonSet("deletionTimestamp: now", "", "")},
			[]string{"1 updates, 0 rollouts"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, account(t, c.revisions...)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestWriters(t *testing.T) {
	const (
		targetPort = `{"f:spec": {"f:ports": {'k:{"port":80,"protocol":"TCP"}': {"f:targetPort": {}}}}}`
		selector   = `{"f:spec": {"f:selector": {}}}`
		other      = `{"f:spec": {"f:type": {}}}`
		field      = "spec.ports[port=80].targetPort"
	)
	entry := func(manager, time, fields string) string {
		return fmt.Sprintf("{manager: %s, operation: Update, time: %s, fieldsV1: %s}", manager, time, fields)
	}
	service := func(spec string, entries ...string) string {
		return fmt.Sprintf("---\n{apiVersion: v1, kind: Service, metadata: {name: a, managedFields: [%s]}, spec: {%s}}\n", strings.Join(entries, ", "), spec)
	}
	// All in one second, so that only ownership tells the writer.
	port := func(target, manager string) string {
		return service("ports: [{port: 80, targetPort: "+target+"}]", entry(manager, "t", targetPort), entry("bystander", "t", other))
	}
	for name, c := range map[string]struct{ revisions, want []string }{
		"turns with ever new values": {
			[]string{port("1", "a"), port("2", "b"), port("3", "a"), port("4", "b")},
			[]string{"3 updates, 0 rollouts", "two-writers 2 " + field + " a b"},
		},
		"a handover": {[]string{port("1", "a"), port("2", "b"), port("3", "b")}, []string{"2 updates, 0 rollouts"}},
		"one writer in two minds": {
			[]string{port("1", "a"), port("2", "a"), port("1", "a")}, []string{"2 updates, 0 rollouts", "flip-flop 1 " + field},
		},
		"inside an atomic map": {
			[]string{service("selector: {k: p}", entry("a", "t", selector)), service("selector: {k: q}", entry("b", "t", selector)), service("selector: {k: r}", entry("a", "t", selector))},
			[]string{"2 updates, 0 rollouts", "two-writers 1 spec.selector.k a b"},
		},
		"one adds and the other removes": {
			[]string{
				service("selector: {k: p}", entry("a", "t1", selector), entry("b", "t1", other)), service("", entry("b", "t2", other)),
				service("selector: {k: p}", entry("a", "t3", selector), entry("b", "t2", other)),
			},
			[]string{"2 updates, 0 rollouts", "flip-flop 1 spec.selector.k", "two-writers 1 spec.selector.k a b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, account(t, c.revisions...)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestOwnKinds(t *testing.T) {
	const (
		selector    = "nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: In, values: [%s, %s]}]}]}"
		tolerations = "tolerations: [{key: %s}, {key: %s}]"
	)
	for _, c := range []struct{ kind, spec, field string }{
		{"LocalVolume", selector, "nodeSelector.nodeSelectorTerms"},
		{"LocalVolumeSet", selector, "nodeSelector.nodeSelectorTerms"},
		{"LocalVolumeDiscovery", selector, "nodeSelector.nodeSelectorTerms"},
		{"LocalVolume", tolerations, "tolerations"},
		{"LocalVolumeSet", tolerations, "tolerations"},
		{"LocalVolumeDiscovery", tolerations, "tolerations"},
		{"LocalVolume", "storageClassDevices: [{storageClassName: c, devicePaths: [%s, %s]}]", "storageClassDevices[storageClassName=c].devicePaths"},
		{"LocalVolume", "storageClassDevices: [{storageClassName: %s}, {storageClassName: %s}]", "storageClassDevices"},
		{"LocalVolumeSet", "deviceInclusionSpec: {vendors: [%s, %s]}", "deviceInclusionSpec.vendors"},
		{"LocalVolumeSet", "deviceExclusionSpec: {deviceNameFilter: [%s, %s]}", "deviceExclusionSpec.deviceNameFilter"},
		// The diskmaker keeps the last entry of a class, so this order counts.
		{"LocalVolume", "storageClassDevices: [{storageClassName: c, devicePaths: [%s]}, {storageClassName: c, devicePaths: [%s]}]", ""},
	} {
		revision := func(a, b string) string {
			return object("local.storage.openshift.io/v1", c.kind, "spec: {"+fmt.Sprintf(c.spec, a, b)+"}")
		}
		want := []string{"2 updates, 0 rollouts"}
		if c.field != "" {
			want = append(want, "reordered 1 spec."+c.field)
		}
		if diff := cmp.Diff(want, account(t, revision("a", "b"), revision("b", "a"), revision("b", "z"))); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.kind, c.spec, diff)
		}
	}
}
