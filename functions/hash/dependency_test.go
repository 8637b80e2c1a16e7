package hash

import (
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

const mounted = "volumes: [{configMap: {name: a}}, {secret: {secretName: a}}]"

// run returns the dependency hash of a CronJob in the namespace prod, and the rules of the findings.
func run(ask, pod string, sources ...string) (sum, rules string) {
	object := yaml.MustParse("{apiVersion: batch/v1, kind: CronJob, metadata: {name: a, namespace: prod, annotations: {" +
		schemas.HashDependenciesAnnotation + ": '" + ask + "'}}, spec: {jobTemplate: {spec: {template: {spec: {" + pod + "}}}}}}")
	f := Dependencies{Report: &finding.Report{}}
	for _, source := range sources {
		f.Sources = append(f.Sources, yaml.MustParse("{apiVersion: v1, "+source+"}"))
	}
	_, _ = f.Filter([]*yaml.RNode{object}) // The error is the findings.
	for _, found := range f.Report.Findings() {
		rules += found.Rule + " "
	}
	return krm.Text(object.YNode(), "spec", "jobTemplate", "spec", "template", "metadata", "annotations", schemas.DependencyHashAnnotation),
		strings.TrimSpace(rules)
}

func TestEveryWayToConsume(t *testing.T) {
	for _, pod := range []string{
		"volumes: [{configMap: {name: a}}]", "volumes: [{projected: {sources: [{}, {configMap: {name: a}}]}}]",
		"volumes: [{secret: {secretName: a}}]", "volumes: [{projected: {sources: [{secret: {name: a}}]}}]",
		"containers: [{envFrom: [{configMapRef: {name: a}}]}]", "containers: [{env: [{valueFrom: {configMapKeyRef: {name: a}}}]}]",
		"containers: [{}, {envFrom: [{secretRef: {name: a}}]}]", "containers: [{env: [{valueFrom: {secretKeyRef: {name: a}}}]}]",
		"initContainers: [{envFrom: [{configMapRef: {name: a}}]}]", "initContainers: [{env: [{valueFrom: {configMapKeyRef: {name: a}}}]}]",
		"initContainers: [{envFrom: [{secretRef: {name: a}}]}]", "initContainers: [{env: [{valueFrom: {secretKeyRef: {name: a}}}]}]",
		"volumes: [{csi: {nodePublishSecretRef: {name: a}}}]", "volumes: [{azureFile: {secretName: a}}]",
		"volumes: [{cephfs: {secretRef: {name: a}}}]", "volumes: [{cinder: {secretRef: {name: a}}}]",
		"volumes: [{flexVolume: {secretRef: {name: a}}}]", "volumes: [{iscsi: {secretRef: {name: a}}}]",
		"volumes: [{rbd: {secretRef: {name: a}}}]", "volumes: [{scaleIO: {secretRef: {name: a}}}]",
		"volumes: [{storageos: {secretRef: {name: a}}}]",
	} {
		sum := func(configValue, secretValue string) string {
			sum, _ := run("true", pod, "kind: ConfigMap, metadata: {name: a}, data: {k: "+configValue+"}", "kind: Secret, metadata: {name: a}, stringData: {k: "+secretValue+"}")
			return sum
		}
		byConfig, bySecret := sum("p", "p") != sum("q", "p"), sum("p", "p") != sum("p", "q")
		if want := strings.Contains(strings.ToLower(pod), "secret"); bySecret != want || byConfig == want {
			t.Errorf("%s: moved by the ConfigMap %t, by the Secret %t", pod, byConfig, bySecret)
		}
	}
}

func TestOnlyDataCounts(t *testing.T) {
	// sha256sum of {"ConfigMap":{"a":{"j":"","k":"dg=="}},"Secret":{"a":{"k":"cw=="}}}
	const want = "5310c09ad18b5fa6d3948075690b99bc0f3de4a2a7f76495fa216668db862443"
	const config, key = "kind: ConfigMap, metadata: {name: a}, data: {j: '', k: v}", "kind: Secret, metadata: {name: a}, data: {k: cw==}"
	for name, sources := range map[string][]string{
		"plain":           {config, key},
		"order":           {key, "kind: ConfigMap, metadata: {name: a}, data: {k: v, j: null}"},
		"metadata":        {key, "kind: ConfigMap, metadata: {name: a, namespace: prod, labels: {a: b}, annotations: {a: b}}, immutable: true, data: {j: '', k: v}"},
		"binaryData":      {key, "kind: ConfigMap, metadata: {name: a}, data: {j: ''}, binaryData: {k: dg==}"},
		"stringData wins": {config, "kind: Secret, metadata: {name: a}, type: Opaque, stringData: {k: s}, data: {k: b2xk}"},
		"strangers":       {"kind: Secret, metadata: {name: a, namespace: test}", config, key, "kind: ConfigMap, metadata: {name: b}, data: {k: v}"},
	} {
		if sum, rules := run("true", mounted, sources...); sum != want || rules != "" {
			t.Errorf("%s: hash %s, findings %q", name, sum, rules)
		}
	}
}

func TestAsking(t *testing.T) {
	for _, c := range []struct {
		ask, pod, rules string
		hashed          bool
	}{
		{"", mounted, "", false},
		{"false", mounted, "", false},
		{"yes", mounted, "invalid-value", false},
		{"true", mounted, "missing-dependency missing-dependency", true},
		{"true", "volumes: [{configMap: {name: a, optional: true}}], imagePullSecrets: [{name: a}]", "", true},
	} {
		sum, rules := run(c.ask, c.pod, "kind: Secret, metadata: {name: a, namespace: test}",
			"kind: ConfigMap, metadata: {name: a, annotations: {config.kubernetes.io/local-config: 'true'}}")
		if rules != c.rules || (sum != "") != c.hashed {
			t.Errorf("%+v: hash %q, findings %q", c, sum, rules)
		}
	}
}
