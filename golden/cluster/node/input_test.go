//go:build node

package node

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

// input is what a user keeps in Git.
type input struct {
	config    schemas.RenderConfig
	resources []any
}

func (s *site) input(resources ...any) input {
	return input{resources: resources, config: schemas.RenderConfig{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.ConfigV1, Kind: schemas.ConfigKind},
		ObjectMeta: metav1.ObjectMeta{Name: "lvrender"},
		Spec: schemas.RenderConfigSpec{
			Platform: schemas.Kubernetes,
			Release:  s.release,
			Images:   schemas.Images{Diskmaker: machine.Image},
			// With a fixed placement, no input restarts the diskmaker.
			NodeSelector: onHost(machine.Name),
			// The first sync has installed them.
			CRDs: new(false),
			// The tests are there to see what the diskmaker does with hazardous input.
			Ignore: []schemas.Ignore{{Rule: "force-wipe-risky"}, {Rule: "set-takes-formatted"}, {Rule: "system-path"}, {Rule: "unlikely-filter"}},
		},
	}}
}

func (in input) yaml(t *testing.T) string {
	t.Helper()
	return documents(t, append([]any{in.config}, in.resources...)...)
}

func documents(t *testing.T, objects ...any) string {
	t.Helper()
	var all []string
	for _, object := range objects {
		document, err := yaml.Marshal(object)
		must(t, err)
		all = append(all, string(document))
	}
	return strings.Join(all, "---\n")
}

func volume(name string, classes ...schemas.ClassDevices) *schemas.LocalVolume {
	return &schemas.LocalVolume{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: schemas.VolumeKind},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
		Spec:       schemas.LocalVolumeSpec{StorageClassDevices: classes},
	}
}

// block lists disks for a class of raw block volumes.
func block(class string, paths ...string) schemas.ClassDevices {
	return schemas.ClassDevices{Class: blockClass(class), DevicePaths: paths}
}

func forceWiped(devices schemas.ClassDevices) schemas.ClassDevices {
	devices.ForceWipe = true
	return devices
}

func set(name, class string) *schemas.LocalVolumeSet {
	return &schemas.LocalVolumeSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1Alpha1, Kind: schemas.SetKind},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
		Spec:       schemas.LocalVolumeSetSpec{Class: blockClass(class)},
	}
}

func blockClass(name string) schemas.Class {
	return schemas.Class{StorageClassName: name, VolumeMode: corev1.PersistentVolumeBlock}
}

func onHost(name string) *corev1.NodeSelector {
	return selector(corev1.LabelHostname, corev1.NodeSelectorOpIn, name)
}

func selector(key string, operator corev1.NodeSelectorOperator, values ...string) *corev1.NodeSelector {
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: operator, Values: values}},
	}}}
}

func size(bytes int64) *resource.Quantity { return resource.NewQuantity(bytes, resource.BinarySI) }
