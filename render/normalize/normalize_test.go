package normalize

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// hashes returns the spec hash and dependency hash of the CSI controller after edits to its input.
func hashes(t *testing.T, oldNew ...string) (spec, dependency string) {
	t.Helper()
	input := read(t, "testdata/csi/input.yaml")
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(input, oldNew[i]) {
			t.Fatalf("the input lacks %q", oldNew[i])
		}
	}
	var items []*yaml.RNode
	for document := range strings.SplitSeq(strings.NewReplacer(oldNew...).Replace(input), "\n---\n") {
		items = append(items, yaml.MustParse(document))
	}
	items, err := Filter{Hash: true}.Filter(items)
	if err != nil {
		t.Fatal(err)
	}
	controller := items[slices.IndexFunc(items, func(item *yaml.RNode) bool { return item.GetName() == "csi-controller" })]
	return krm.Annotation(controller, schemas.SpecHashAnnotation),
		krm.Text(controller.YNode(), "spec", "template", "metadata", "annotations", schemas.DependencyHashAnnotation)
}

func TestWhatMovesTheHashes(t *testing.T) {
	spec, dependency := hashes(t)
	for _, c := range []struct {
		old, edited      string
		spec, dependency bool
	}{
		{"  name: csi-controller\n", "  name: csi-controller\n  labels: {a: b}\n", false, false},
		{`hash-dependencies: "true"}`, `hash-dependencies: "true", a: b}`, false, false},
		{"{name: credentials, namespace: default}", "{name: credentials, namespace: default, labels: {a: b}, annotations: {a: b}}", false, false},
		{"namespaces: [b, a]", "namespaces: [a, b]", false, false},
		{"values: [csi-controller, csi]", "values: [csi, csi-controller]", false, false}, // in the immutable selector
		{"{maxSurge: 0}", "{maxSurge: 0, maxUnavailable: 25%}", false, false},
		{"port = 443", "port = 444", false, false}, // a ConfigMap of the other workload
		{"provisioner:latest", "provisioner:2", true, false},
		{"PASSWORD: example", "PASSWORD: other", true, true},
	} {
		if s, d := hashes(t, c.old, c.edited); (s != spec) != c.spec || (d != dependency) != c.dependency {
			t.Errorf("%q moved the spec hash %t and the dependency hash %t", c.edited, s != spec, d != dependency)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestHashNeverMakesAnObjectLookGenerated(t *testing.T) {
	class := yaml.MustParse("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a, labels: {app.kubernetes.io/managed-by: lvrender}}}")
	if _, err := (Filter{Hash: true}).Filter([]*yaml.RNode{class}); err != nil {
		t.Fatal(err)
	}
	if krm.Generated(class) || krm.Text(class.YNode(), "reclaimPolicy") == "" {
		t.Errorf("want it normalized and without a hash:\n%s", class.MustString())
	}
}

func TestEarlierHashesWithoutTheFlag(t *testing.T) {
	const config = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: old}}"
	run := func(hash bool, documents ...string) (workload *yaml.RNode, rules string) {
		var items []*yaml.RNode
		for _, document := range documents {
			items = append(items, yaml.MustParse(document))
		}
		var report finding.Report
		if _, err := (Filter{Hash: hash, Report: &report}).Filter(items); err != nil {
			t.Fatal(err)
		}
		for _, found := range report.Findings() {
			rules += found.Rule
		}
		return items[0], rules
	}
	const plain = `{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a, annotations: {lvrender.dev/hash-dependencies: "true"}},
  spec: {template: {spec: {hostname: old, volumes: [{name: a, configMap: {name: a}}]}}}}`
	if got, _ := run(false, plain, config); strings.Contains(got.MustString(), "-hash") {
		t.Errorf("a hash was added unasked:\n%s", got.MustString())
	}
	first, _ := run(true, plain, config)
	hashed := first.MustString()

	edited := strings.Replace(hashed, "hostname: old", "hostname: new", 1)
	got, rules := run(false, edited, config)
	want, _ := run(true, edited, config)
	if got.MustString() != want.MustString() || got.MustString() == edited || rules != "" {
		t.Errorf("want a fresh spec hash and no finding, got %q and\n%s", rules, got.MustString())
	}
	if got, rules := run(false, hashed, strings.Replace(config, "old", "new", 1)); got.MustString() != hashed || rules != "stale-hash" {
		t.Errorf("want the template kept and a warning, got %q and\n%s", rules, got.MustString())
	}
	if got, rules := run(false, hashed); got.MustString() != hashed || rules != "" {
		t.Errorf("without the ConfigMap nothing is known to be stale, got %q and\n%s", rules, got.MustString())
	}
}

func TestOtherKindsPassThrough(t *testing.T) {
	got := normalized(t, `apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: a}
spec:
  storageClassDevices: [{storageClassName: a, devicePaths: [/dev/z, /dev/a]}]
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: a
d: 2024-01-01
e: yes
`)
	// The two scalars are the examples in docs/normalize.md.
	for _, want := range []string{"- /dev/z\n    - /dev/a\n", `d: "2024-01-01T00:00:00Z"`, `e: "yes"`} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}
