package canonical

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

func sorted(t *testing.T, f Sets, text string) *yaml.Node {
	t.Helper()
	items, err := f.Filter([]*yaml.RNode{yaml.MustParse(text)})
	if err != nil {
		t.Fatal(err)
	}
	return items[0].YNode()
}

func equal(t *testing.T, got *yaml.Node, want string) {
	t.Helper()
	have, _ := krm.JSON(got)
	if wanted, err := krm.JSON(yaml.MustParse(want).YNode()); err != nil || string(have) != string(wanted) {
		t.Errorf("\n got %s\nwant %s (%v)", have, wanted, err)
	}
}

func pod(spec string) string {
	return "{apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {" + spec + "}}}}"
}

func TestTablesNameRealFields(t *testing.T) {
	for parent, names := range setFields {
		for _, name := range names {
			if field, ok := apitype.FieldsOf(parent).ByName[name]; !ok || field.Type.Kind().String() != "slice" {
				t.Errorf("%s has no list %s", parent, name)
			}
		}
	}
}

func TestSetsAreSorted(t *testing.T) {
	for input, want := range map[string]string{
		"volumes: [{name: b, configMap: {}}, {name: a, newer: [2, 1]}]": "volumes: [{name: a, newer: [2, 1]}, {name: b, configMap: {}}]",
		"tolerations: [{key: b}, {operator: Exists}, {key: b}]":         "tolerations: [{operator: Exists}, {key: b}, {key: b}]",
		"securityContext: {supplementalGroups: [10, 9]}":                "securityContext: {supplementalGroups: [9, 10]}",
	} {
		equal(t, sorted(t, Sets{}, pod(input)), pod(want))
	}
}

func TestOrderedListsAreKept(t *testing.T) {
	for _, input := range []string{
		pod("tolerations: [{key: b, tolerationSeconds: 0}, {key: a}]"),
		pod("initContainers: [{name: b}, {name: a}], imagePullSecrets: [{name: b}, {name: a}], dnsConfig: {searches: [b, a]}"),
		pod("containers: [{name: b, command: [b, a], args: [b, a], env: [{name: B}, {name: A}], envFrom: [{prefix: b}, {prefix: a}]}, {name: a}]"),
		pod("containers: [{volumeMounts: [{name: b}, {name: a}], ports: [{containerPort: 2}, {containerPort: 1}]}]"),
		"{apiVersion: v1, kind: Service, spec: {ipFamilies: [IPv6, IPv4], ports: [{port: 2}, {port: 1}]}}",
		"{apiVersion: storage.k8s.io/v1, kind: StorageClass, mountOptions: [rw, ro]}",
		"{apiVersion: batch/v1, kind: Job, spec: {podFailurePolicy: {rules: [{action: Ignore}, {action: Count}]}}}",
		"{apiVersion: example.com/v1, kind: Role, rules: [b, a]}",
	} {
		equal(t, sorted(t, Sets{Immutable: true}, input), input)
	}
}

func TestImmutableSelector(t *testing.T) {
	const input = "{apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchExpressions: [{key: b}, {key: a}]}}}"
	equal(t, sorted(t, Sets{}, input), input)
	equal(t, krm.Get(sorted(t, Sets{Immutable: true}, input), "spec", "selector"), "{matchExpressions: [{key: a}, {key: b}]}")
}

func TestSelectorsSortAsInARender(t *testing.T) {
	const selector = `{nodeSelectorTerms: [
  {matchFields: [{key: metadata.name, operator: In, values: [x]}], matchExpressions: [{key: a, operator: Exists}]},
  {matchExpressions: [{key: b, operator: In, values: [q, p]}, {key: b, operator: Exists}]},
  {matchExpressions: [{key: b, operator: In, values: [p, q]}]},
  {matchExpressions: [{key: b, operator: In, values: [p]}]}]}`
	var written, got corev1.NodeSelector
	if err := krm.Decode(yaml.MustParse(selector).YNode(), &written); err != nil {
		t.Fatal(err)
	}
	node := sorted(t, Sets{}, pod("affinity: {nodeAffinity: {"+required+": "+selector+"}}"))
	if err := krm.Decode(krm.Get(node, "spec", "template", "spec", "affinity", "nodeAffinity", required), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(placement.Canonical(&written), &got); diff != "" {
		t.Errorf("(-placement +sets):\n%s", diff)
	}
}
