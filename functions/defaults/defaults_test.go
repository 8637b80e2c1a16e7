package defaults

import (
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// The rules are checked against a real API server in golden/cluster/normalize.
// These tests hold what must not happen, and what that server cannot show.

func check(t *testing.T, input, want string, keys ...string) {
	t.Helper()
	items := []*yaml.RNode{yaml.MustParse(input)}
	wanted, err := krm.JSON(yaml.MustParse(want).YNode())
	if err != nil {
		t.Fatal(err)
	}
	for run := range 2 {
		if _, err := (Filter{}).Filter(items); err != nil {
			t.Fatal(err)
		}
		got, err := krm.JSON(krm.Get(items[0].YNode(), keys...))
		if err != nil || string(got) != string(wanted) {
			t.Fatalf("run %d on %s:\n got %s, %v\nwant %s", run+1, input, got, err, wanted)
		}
	}
}

func pod(spec string) string {
	return "{apiVersion: apps/v1, kind: DaemonSet, spec: {template: {spec: " + spec + "}}}"
}

func TestWholeObjects(t *testing.T) {
	for input, want := range map[string]string{
		`{apiVersion: v1, kind: Namespace, metadata: {name: a, creationTimestamp: null}, spec: {}, status: {}}`: `
{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {kubernetes.io/metadata.name: a}}}`,

		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a},
  spec: {names: {kind: Disk}, preserveUnknownFields: false, versions: [{schema: {default: null, required: [], nullable: false}}]}}`: `
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a},
  spec: {names: {kind: Disk, listKind: DiskList, singular: disk}, conversion: {strategy: None},
    versions: [{schema: {default: null, required: [], nullable: false}}]}}`,

		`{apiVersion: v1, kind: Service, metadata: {name: a, labels: {}},
  spec: {clusterIP: None, selector: {a: ""}, publishNotReadyAddresses: false, ports: [{port: 80, targetPort: 0, nodePort: 0}]}}`: `
{apiVersion: v1, kind: Service, metadata: {name: a},
  spec: {clusterIP: None, selector: {a: ""}, type: ClusterIP, sessionAffinity: None, internalTrafficPolicy: Cluster,
    ipFamilyPolicy: SingleStack, ports: [{port: 80, targetPort: 80, protocol: TCP}]}}`,

		`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}, aggregationRule: {clusterRoleSelectors: [{}]}, rules: null}`: `
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}, aggregationRule: {clusterRoleSelectors: [{}]}}`,

		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {flag: null, day: 2024-01-31}, binaryData: {b: "YW\nJj"}, newer: {a: null}}`: `
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {flag: "", day: "2024-01-31"}, binaryData: {b: YWJj}, newer: {a: null}}`,

		`{apiVersion: example.com/v1, kind: Service, spec: {a: null}, status: {}}`: `
{apiVersion: example.com/v1, kind: Service, spec: {a: null}, status: {}}`,
	} {
		check(t, input, want)
	}
}

func TestPodFields(t *testing.T) {
	for _, c := range []struct{ field, input, want string }{
		{"volumes", `[{name: a}, {name: b, newerSource: {}}, {name: c, emptyDir: null}]`, `[{name: a, emptyDir: {}}, {name: b, newerSource: {}}, {name: c, emptyDir: {}}]`},
		{"volumes", `[{name: a, secret: {defaultMode: 0}}]`, `[{name: a, secret: {defaultMode: 0}}]`},
		{"volumes", `[{name: a, emptyDir: {sizeLimit: 0.0001}}]`, `[{name: a, emptyDir: {sizeLimit: 100u}}]`},
		{"tolerations", `[{key: "", tolerationSeconds: 0}]`, `[{tolerationSeconds: 0}]`},
		{"overhead", `{a: 0.5, b: 1.5Gi, c: 1073741824, d: 0.0001, e: 1e3, f: "1e3", g: 1.953125Ki}`, `{a: 500m, b: 1536Mi, c: "1073741824", d: 1m, e: 1k, f: "1e3", g: 2k}`},
		{"overhead", `{a: lots, b: "1e-999999999"}`, `{a: lots, b: "1e-999999999"}`},
		{"volumes", `{wrong: type}`, `{wrong: type}`},
	} {
		check(t, pod("{"+c.field+": "+c.input+"}"), c.want, "spec", "template", "spec", c.field)
	}
}

func TestPullPolicy(t *testing.T) {
	const digest = "@sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"
	for image, want := range map[string]bool{
		"a": true, "a:latest": true, "host:5000/a/b": true, "a:latest" + digest: true,
		"a:1": false, "host:5000/a:1": false, "a" + digest: false, "IMAGE": false, "": false,
	} {
		if got := latest("image")(krm.Node(map[string]any{"image": image})); got != want {
			t.Errorf("latest(%q) = %t, want %t", image, got, want)
		}
	}
}
