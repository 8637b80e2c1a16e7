package generate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/krm"
)

const discovery = "---\n{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeDiscovery, metadata: {name: auto-discover-devices}}\n"

func volume(name, annotations string) string {
	return fmt.Sprintf(`---
{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {name: %s, annotations: {%s}},
  spec: {storageClassDevices: [{storageClassName: %[1]s, devicePaths: [/dev/disk/by-id/%[1]s]}]}}
`, name, annotations)
}

func generated(t *testing.T, text string) []*yaml.RNode {
	t.Helper()
	in := input.Read([]string{"-"}, input.Options{Stdin: strings.NewReader(text)})
	st := &state.State{Report: in.Report}
	must := func(items []*yaml.RNode, err error) []*yaml.RNode {
		if err != nil || in.Report.Err() != nil {
			t.Fatal(err, in.Report.Err())
		}
		return items
	}
	must(canonical.Filter{State: st}.Filter(must(decode.Filter{State: st}.Filter(in.Items))))
	return must(generate.Definitions{State: st}.Filter(must(generate.Filter{State: st}.Filter(nil))))
}

func TestEachResourceGetsWhatServesIt(t *testing.T) {
	db := volume("db", "")
	for _, test := range []struct{ input, kind, want string }{
		{db, "DaemonSet", "diskmaker-manager"},
		{discovery, "DaemonSet", "diskmaker-discovery"},
		{db + discovery, "Service", "local-storage-discovery-metrics local-storage-diskmaker-metrics"},
		{discovery, "ConfigMap", "local-provisioner"},
		{db + volume("old", `lvrender.dev/retire: "true"`), "StorageClass", "db old"},
		{db + volume("own", "") + "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: own}}", "StorageClass", "db"},
		{db + "---\n{apiVersion: lvrender.dev/v1, kind: RenderConfig, spec: {crds: false}}", "CustomResourceDefinition", ""},
	} {
		var names []string
		for _, object := range generated(t, test.input) {
			if object.GetKind() == test.kind {
				names = append(names, object.GetName())
			}
		}
		if slices.Sort(names); strings.Join(names, " ") != test.want {
			t.Errorf("got the %ss %q, want %q, from:\n%s", test.kind, names, test.want, test.input)
		}
	}
}

func TestEveryObjectIsLabelledAndInTheLowestWave(t *testing.T) {
	const key = "argocd.argoproj.io/sync-wave"
	for _, test := range []struct{ a, b, want string }{{"5", "3", "3"}, {"-2", "3", "-2"}, {"5", "soon", ""}} {
		for _, object := range generated(t, volume("a", key+`: "`+test.a+`"`)+volume("b", key+`: "`+test.b+`"`)) {
			if got := krm.Annotation(object, key); got != test.want || !krm.Managed(object) {
				t.Errorf("%+v: %s has the wave %q and the labels %v", test, krm.Identify(object), got, object.GetLabels())
			}
		}
	}
}
