package impact_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// universe has a node for each case that the generated selectors and tolerations
// can tell apart, so "on some node" means the same here as in any cluster.
var universe = func() (nodes []*corev1.Node) {
	taints := [][]corev1.Taint{nil}
	for _, key := range []string{"db", "gpu", "other"} {
		for _, value := range []string{"x", "other"} {
			for _, effect := range []corev1.TaintEffect{"NoSchedule", "NoExecute"} {
				taints = append(taints, []corev1.Taint{{Key: key, Value: value, Effect: effect}})
			}
		}
	}
	for _, host := range []string{"w0", "w1", "w2", "other", ""} {
		for _, zone := range []string{"a", "b", "other", ""} {
			for _, rack := range []string{"1", "2", "3", "text", ""} {
				labels := map[string]string{}
				for key, value := range map[string]string{corev1.LabelHostname: host, "zone": zone, "rack": rack} {
					if value != "" {
						labels[key] = value
					}
				}
				for _, taint := range taints {
					nodes = append(nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.NodeSpec{Taints: taint}})
				}
			}
		}
	}
	return nodes
}()

// pv is one device that one volume serves on one node.
type pv struct {
	node                          int
	namespace, owner, class, path string
}

// model is what a diskmaker would do, found by trying every node with Kubernetes' own matchers.
type model struct {
	// pvs says of each whether force wipe is on.
	pvs map[pv]bool
}

func matches(t *testing.T, selector *corev1.NodeSelector) func(*corev1.Node) bool {
	if selector == nil {
		return func(*corev1.Node) bool { return true }
	}
	matcher, err := nodeaffinity.NewNodeSelector(selector)
	if err != nil {
		t.Fatal(err)
	}
	return matcher.Match
}

func modelOf(t *testing.T, result *render.Result) model {
	var pod corev1.PodSpec
	var volumes []schemas.LocalVolume
	for _, object := range result.Objects {
		var err error
		switch object.GetKind() {
		case "DaemonSet":
			var set appsv1.DaemonSet
			err = krm.Decode(object.YNode(), &set)
			pod = set.Spec.Template.Spec
		case schemas.VolumeKind:
			volumes = append(volumes, schemas.LocalVolume{})
			err = krm.Decode(object.YNode(), &volumes[len(volumes)-1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	runs := matches(t, nil)
	if pod.Affinity != nil {
		runs = matches(t, pod.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
	}
	m := model{map[pv]bool{}}
	for _, volume := range volumes {
		selects := matches(t, volume.Spec.NodeSelector)
		for i, node := range universe {
			if !tolerates(pod.Tolerations, node) || !runs(node) || !selects(node) {
				continue
			}
			for _, entry := range volume.Spec.StorageClassDevices {
				for _, path := range entry.DevicePaths {
					m.pvs[pv{i, volume.Namespace, volume.Name, entry.StorageClassName, path}] = entry.ForceWipe
				}
			}
		}
	}
	return m
}

// truth returns each "impact owner class path" that holds on some node.
func truth(before, after model) []string {
	type disk struct {
		node int
		path string
	}
	taken, wiped := map[disk]bool{}, map[disk]bool{}
	facts := map[pv][3]bool{}
	note := func(p pv, impact int) {
		p.node, p.namespace = 0, ""
		flags := facts[p]
		flags[impact] = true
		facts[p] = flags
	}
	for p, wipe := range before.pvs {
		d := disk{p.node, p.path}
		taken[d], wiped[d] = true, wiped[d] || wipe
		if _, kept := after.pvs[p]; !kept {
			note(p, 0)
		}
	}
	for p, wipe := range after.pvs {
		if !taken[disk{p.node, p.path}] {
			note(p, 1)
		}
		if wipe && !wiped[disk{p.node, p.path}] {
			note(p, 2)
		}
	}
	var lines []string
	for p, flags := range facts {
		for i, impact := range []string{"strand", "claim", "wipe"} {
			if flags[i] {
				lines = append(lines, fmt.Sprintf("%s LocalVolume/%s %s %s", impact, p.owner, p.class, p.path))
			}
		}
	}
	slices.SortFunc(lines, strings.Compare)
	return lines
}

func tolerates(tolerations []corev1.Toleration, node *corev1.Node) bool {
	_, barred := scheduling.FindMatchingUntoleratedTaint(klog.Background(), node.Spec.Taints, tolerations, nil, false)
	return !barred
}
