package golden

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/internal/sample"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

func TestGeneratedInputsRenderOneWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := sample.Valid().Draw(t, "input")
		want := rendered(t, input, "-")
		documents, err := sample.Permute(input, rapid.Uint64().Draw(t, "seed"))
		check(t, err)
		same(t, "a permutation", want, rendered(t, sample.Join(documents), "-"))
		config, _ := splitConfig(input)
		same(t, "the second render", want, rendered(t, sample.Join([]string{config, string(want)}), "-"))
	})
}

func TestDamagedInputsRenderOrAreExplained(t *testing.T) {
	refused := 0
	rapid.Check(t, func(t *rapid.T) {
		var options render.Options
		options.Stdin = bytes.NewReader(sample.NearlyValid().Draw(t, "input"))
		if _, err := render.Paths([]string{"-"}, options); err != nil {
			refused++
			if _, ok := errors.AsType[finding.List](err); !ok {
				t.Fatalf("an error with no place or remedy: %v", err)
			}
		}
	})
	if refused == 0 {
		t.Error("no damaged input was refused")
	}
}

func manager(t fataler, input []byte) (daemonSet appsv1.DaemonSet) {
	for _, object := range result(t, input, "-").Objects {
		if krm.Identify(object).String() == "DaemonSet/"+schemas.ManagerDaemonSet {
			check(t, krm.Decode(object.YNode(), &daemonSet))
			return daemonSet
		}
	}
	t.Fatalf("no %s", schemas.ManagerDaemonSet)
	return daemonSet
}

func TestDaemonSetRunsOnExactlyTheUnion(t *testing.T) {
	var nodes []*corev1.Node
	for _, host := range append(slices.Clone(sample.Hosts), "other") {
		for _, rack := range append(slices.Clone(sample.Racks), "4", "absent") {
			labels := map[string]string{corev1.LabelHostname: host, "rack": rack}
			if rack == "absent" {
				delete(labels, "rack")
			}
			// A node's name need not be its hostname label.
			for _, name := range []string{host, sample.Hosts[0]} {
				nodes = append(nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}})
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		_, documents := splitConfig(sample.Valid().Draw(t, "input"))
		runs := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: manager(t, sample.Join(documents)).Spec.Template.Spec})
		var selectors []*corev1.NodeSelector
		for _, document := range documents {
			var resource schemas.LocalVolumeDiscovery
			if check(t, yaml.Unmarshal([]byte(document), &resource)); resource.Kind == schemas.VolumeKind || resource.Kind == schemas.SetKind {
				selectors = append(selectors, resource.Spec.NodeSelector)
			}
		}
		for _, node := range nodes {
			want := slices.ContainsFunc(selectors, func(selector *corev1.NodeSelector) bool {
				if selector == nil {
					return true
				}
				matcher, err := nodeaffinity.NewNodeSelector(selector)
				check(t, err)
				return matcher.Match(node)
			})
			if got, err := runs.Match(node); got != want || err != nil {
				t.Fatalf("on %s with %v: runs %t (%v), wanted %t", node.Name, node.Labels, got, err, want)
			}
		}
	})
}

func TestAddingVolumesRestartsOnlyForNewNodes(t *testing.T) {
	config, volumes := splitConfig(read(t, "cases/eight-volumes/input.yaml"))
	fixed := config + "spec: {nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: storage, operator: Exists}]]}}\n"
	for want, config := range map[int]string{2: config, 1: fixed} {
		for seed := range 10 {
			order := rapid.Permutation(volumes).Example(seed)
			templates := map[string]bool{}
			for count := range order {
				template := manager(t, []byte(config+"---\n"+strings.Join(order[:count+1], "---\n"))).Spec.Template
				templates[template.String()] = true
			}
			if len(templates) != want {
				t.Fatalf("%d pod templates, want %d", len(templates), want)
			}
		}
	}
}
