package decode

import (
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
)

func TestFindings(t *testing.T) {
	for spec, want := range map[string]string{
		"hostPID: true, nodeSelector: {a: null}, overhead: {cpu: 0.5}": "",
		"containers: [{livenessProbe: {httpGet: {port: web}}}]":        "",

		"containers: [{newer: {a: 1}}]": "warning newer-field containers[0].newer",
		"hostpid: true":                 "warning newer-field hostpid",
		"hostPID: yes":                  "error wrong-type hostPID",
		"priority: '1'":                 "error wrong-type priority",
		"containers: {name: a}":         "error wrong-type containers",
		"affinity: []":                  "error wrong-type affinity",
		"nodeSelector: {a.b/c: 1}":      "error wrong-type nodeSelector[a.b/c]",
		"containers: [{args: [.nan]}]":  "error wrong-type containers[0].args[0]",
		"containers: [{startupProbe: {httpGet: {port: 1.5}}}]": "error wrong-type containers[0].startupProbe.httpGet.port",
		"overhead: {memory: 1GB}":                              "error invalid-quantity overhead[memory]",
	} {
		var report finding.Report
		object := yaml.MustParse("{apiVersion: apps/v1, kind: DaemonSet, spec: {template: {spec: {" + spec + "}}}}")
		_, err := Builtin{&report}.Filter([]*yaml.RNode{object})
		var got string
		for _, f := range report.Findings() {
			got += string(f.Severity) + " " + f.Rule + " " + f.Field[len("spec.template.spec."):]
		}
		if got != want || (err != nil) != (report.Findings().Count(finding.Error) > 0) {
			t.Errorf("%s: got %q and error %v, want %q", spec, got, err, want)
		}
	}
}

func TestBooleanAdviceFitsWithAndWithoutQuotes(t *testing.T) {
	for _, value := range []string{"yes", `"true"`} {
		object := yaml.MustParse("{apiVersion: v1, kind: ConfigMap, immutable: " + value + "}")
		_, err := Builtin{&finding.Report{}}.Filter([]*yaml.RNode{object})
		if err == nil || !strings.Contains(err.Error(), "bare true or false, since yes, no and anything in quotes") {
			t.Errorf("%s: error = %v", value, err)
		}
	}
}
