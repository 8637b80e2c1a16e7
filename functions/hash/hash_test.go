package hash

import (
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The sums come from sha256sum. They are in users' repositories: never change one.
var vectors = []struct{ object, encoding, sum string }{
	{
		`{apiVersion: v1, kind: Namespace, metadata: {name: a}, spec: {finalizers: [kubernetes]}}`,
		`{}`,
		"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a",
	},
	{
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {b: "two\n", a: "1"}, immutable: null}`,
		`{"data":{"a":"1","b":"two\n"}}`,
		"2ef944d05cba0a2de3cd073dbbfcd9527b8aefac8c8166ff3dc227914d8df86c",
	},
	{
		`{apiVersion: v1, kind: Service, spec: {clusterIP: None, clusterIPs: [None], ports: [{targetPort: http, protocol: TCP, port: 80}]}}`,
		`{"spec":{"clusterIP":"None","ports":[{"port":80,"protocol":"TCP","targetPort":"http"}]}}`,
		"cd33f3fffb196b415f6fc200120096ac9dbe26755f4ebbb1bb9e120294166dff",
	},
	{
		`{data: {"ﬁ": "", "😀": "", text: "<é> & \"q\" \\ \t\x01"}}`,
		`{"data":{"text":"<é> & \"q\" \\ \t\u0001","😀":"","ﬁ":""}}`,
		"bfe2e9b65c09e634b57468ddbfd490d72e464928905fc81ed74a6f5b9603b465",
	},
	{
		`{spec: {n: [0.50, 1e3, 0.0000001, 1e21, 9007199254740993, true, null]}}`,
		`{"spec":{"n":[0.5,1000,1e-7,1e+21,9007199254740993,true,null]}}`,
		"c1b1d5d100418999b702087f17a056d9fc3e93ed7864cdef8421d59fba278b61",
	},
}

func of(t *testing.T, text string) string {
	t.Helper()
	object := yaml.MustParse(text)
	before := object.MustString()
	sum, err := Of(object)
	if err != nil {
		t.Fatal(err)
	}
	if after := object.MustString(); after != before {
		t.Errorf("Of changed its argument to %s", after)
	}
	return sum
}

func TestVectors(t *testing.T) {
	manual, err := os.ReadFile("../../docs/output.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range vectors {
		if sum := of(t, v.object); sum != v.sum {
			t.Errorf("%s hashes as %s, want that of %s", v.object, sum, v.encoding)
		}
		if !strings.Contains(string(manual), v.object+"\n"+v.encoding+"\n"+v.sum+"\n") {
			t.Errorf("docs/output.md lacks the vector %s", v.encoding)
		}
	}
}

func TestWhatCounts(t *testing.T) {
	const (
		service    = "apiVersion: v1\nkind: Service\n"
		deployment = "apiVersion: apps/v1\nkind: Deployment\n"
		daemonSet  = "apiVersion: apps/v1\nkind: DaemonSet\n"
		job        = "apiVersion: batch/v1\nkind: Job\n"
		role       = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\n"
	)
	for name, c := range map[string]struct {
		kind, a, b string
		same       bool
	}{
		"metadata and status": {service, "spec: {}", "metadata: {labels: {a: b}}\nspec: {}\nstatus: {a: b}", true},
		"addresses": {
			service, "spec: {ports: [{port: 1}]}",
			"spec: {clusterIP: 10.0.0.1, clusterIPs: [10.0.0.1], ipFamilies: [IPv4], healthCheckNodePort: 9, ports: [{port: 1, nodePort: 8}]}", true,
		},
		"headless": {service, "spec: {}", "spec: {clusterIP: None}", false},
		"replicas": {deployment, "spec: {}", "spec: {replicas: 3}", true},
		"restart": {
			daemonSet, "spec: {template: {metadata: {}}}",
			"spec: {template: {metadata: {creationTimestamp: null, annotations: {kubectl.kubernetes.io/restartedAt: now}}}}", true,
		},
		"template annotation": {daemonSet, "spec: {template: {metadata: {}}}", "spec: {template: {metadata: {annotations: {a: b}}}}", false},
		"generated selector": {
			job, "spec: {template: {metadata: {}}}",
			"spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: u}}, template: {metadata: {labels: {job-name: j, controller-uid: u}}}}", true,
		},
		"manual selector": {
			job, "spec: {manualSelector: true, selector: {matchLabels: {job-name: a}}}",
			"spec: {manualSelector: true, selector: {matchLabels: {job-name: b}}}", false,
		},
		"secrets":          {"apiVersion: v1\nkind: ServiceAccount\n", "", "secrets: [{name: a}]\nimagePullSecrets: [{name: a}]", true},
		"aggregated rules": {role, "aggregationRule: {}", "aggregationRule: {}\nrules: [{verbs: [get]}]", true},
		"written rules":    {role, "", "rules: [{verbs: [get]}]", false},
		"another group":    {"apiVersion: example.com/v1\nkind: Deployment\n", "spec: {}", "spec: {replicas: 3}", false},
		"list order":       {service, "spec: {a: [1, 2]}", "spec: {a: [2, 1]}", false},
		"string or number": {service, "spec: {a: 1}", `spec: {a: "1"}`, false},
	} {
		if same := of(t, c.kind+c.a) == of(t, c.kind+c.b); same != c.same {
			t.Errorf("%s: same hash = %t, want %t", name, same, c.same)
		}
	}
}

func TestFilter(t *testing.T) {
	items := []*yaml.RNode{yaml.MustParse(vectors[1].object)}
	for range 2 {
		if _, err := (Filter{}).Filter(items); err != nil {
			t.Fatal(err)
		}
		if sum := krm.Annotation(items[0], schemas.SpecHashAnnotation); sum != vectors[1].sum {
			t.Errorf("annotation = %q, want %q", sum, vectors[1].sum)
		}
	}
	_, err := Filter{}.Filter([]*yaml.RNode{yaml.MustParse("{kind: A, metadata: {name: b}, spec: .nan}")})
	if err == nil || !strings.Contains(err.Error(), "A/b") {
		t.Errorf("error = %v, want one that names A/b", err)
	}
}
