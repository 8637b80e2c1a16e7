package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/input"
)

func TestWhichObjectsAreRead(t *testing.T) {
	object := func(name string) string { return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}\n" }
	files := "-- plain/a.yaml --\n" + object("a") + "-- plain/below/b.yml --\n" + object("b") + "-- plain/README.md --\nNot YAML: [\n" +
		"-- built/kustomization.yaml --\n{namePrefix: p-, resources: [c.yaml]}\n-- built/c.yaml --\n" + object("c") + "-- built/unlisted.yaml --\n" + object("d") +
		"-- list.yaml --\n{apiVersion: v1, kind: List, items: [" + object("e") + "]}\n-- broken.yaml --\na: [\n"
	t.Chdir(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte(files)), "."); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ paths, output, want, fault string }{
		{paths: "plain", want: "a b"},
		{paths: "plain plain/a.yaml", want: "a b"},
		{paths: "plain", output: "plain/below", want: "a", fault: "b.yml"},
		{paths: "built", want: "p-c"},
		{paths: "list.yaml -", want: "e piped"},
		{paths: "broken.yaml plain", want: "a b", fault: "broken.yaml"},
		{paths: "absent.yaml plain", want: "a b", fault: "absent.yaml"},
	} {
		in := input.Read(strings.Fields(test.paths), input.Options{Stdin: strings.NewReader(object("piped")), OutputDir: test.output})
		var names []string
		for _, item := range in.Items {
			names = append(names, item.GetName())
		}
		if slices.Sort(names); strings.Join(names, " ") != test.want {
			t.Errorf("%+v: got %v", test, names)
		}
		if err := in.Report.Err(); (err != nil) != (test.fault != "") || err != nil && !strings.Contains(err.Error(), test.fault) {
			t.Errorf("%+v: got the error %v", test, err)
		}
	}
}

func TestFromNodesExpandsACopy(t *testing.T) {
	const text = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: &l {k: v}}, data: {<<: *l}}\n"
	node := yaml.MustParse(text)
	before := node.MustString()
	in := input.FromNodes([]*yaml.RNode{nil, node})
	if len(in.Items) != 1 || in.Items[0].GetDataMap()["k"] != "v" {
		t.Fatalf("got %v: %v", in.Items, in.Report.Err())
	}
	if err := in.Items[0].SetName("b"); err != nil || node.MustString() != before {
		t.Errorf("the caller's node has become %s: %v", node.MustString(), err)
	}
}
