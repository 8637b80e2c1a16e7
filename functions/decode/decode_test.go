package decode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/render/input"
)

func TestWhatIsTakenAndWhatPassesThrough(t *testing.T) {
	volume := func(metadata, entry string) string {
		return "---\n{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {" + metadata + "}, spec: {storageClassDevices: [{" + entry + "}]}}\n"
	}
	config := func(namespace string) string {
		return "---\n{apiVersion: lvrender.dev/v1, kind: RenderConfig, spec: {namespace: " + namespace + "}}\n"
	}
	class := func(name string) string {
		return "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: " + name + "}}\n"
	}
	db := volume("name: db, namespace: disks", "storageClassName: fast")
	const earlier = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {app.kubernetes.io/managed-by: lvrender}, annotations: {lvrender.dev/spec-hash: x}}}\n"
	for name, test := range map[string]struct{ input, namespace, passed, rules string }{
		"no namespace":          {input: volume("name: db", ""), namespace: "openshift-local-storage"},
		"the volume's":          {input: db, namespace: "disks"},
		"the config's":          {input: db + config("other"), namespace: "other", rules: "namespace-conflict"},
		"one config twice":      {input: db + config("disks") + config("disks"), namespace: "disks"},
		"two configs":           {input: db + config("disks") + config("other"), namespace: "disks", rules: "duplicate-config"},
		"one volume twice":      {input: db + volume("name: db", ""), namespace: "disks", rules: "duplicate-object"},
		"a key in another case": {input: volume("name: db, namespace: disks", "fstype: xfs"), namespace: "disks", rules: "unknown-field"},
		"classes":               {input: db + class("fast") + class("unrelated"), namespace: "disks", passed: "unrelated"},
		"earlier output":        {input: db + earlier, namespace: "disks"},
	} {
		in := input.Read([]string{"-"}, input.Options{Stdin: strings.NewReader(test.input)})
		st := &state.State{Report: in.Report}
		items, err := decode.Filter{State: st}.Filter(in.Items)
		if err != nil {
			t.Fatal(err)
		}
		var passed, rules []string
		for _, item := range items {
			passed = append(passed, item.GetName())
		}
		for _, f := range in.Report.Findings() {
			rules = append(rules, f.Rule)
		}
		if got, want := fmt.Sprint(st.Namespace, passed, rules), fmt.Sprint(test.namespace, []string{test.passed}, []string{test.rules}); got != want {
			t.Errorf("%s: got the namespace, objects and rules %s, want %s", name, got, want)
		}
	}
}
