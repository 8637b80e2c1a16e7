package verify

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
	"github.com/lvrender/lvrender/schemas/release"
)

// traces is what the settings of a render have left in its output.
type traces struct {
	daemonSet, configMap *yaml.RNode
	pod                  corev1.PodSpec
	settings             release.Settings
	classes              map[string]schemas.ClassConfig
	kinds                map[string]bool
}

func trace(objects []*yaml.RNode) traces {
	t := traces{kinds: map[string]bool{}}
	for _, object := range objects {
		if !krm.Generated(object) {
			continue
		}
		id := krm.Identify(object)
		t.kinds[id.Kind] = true
		// What does not decode was edited, and the validate stage has refused it.
		var daemonSet appsv1.DaemonSet
		if id.Kind == "DaemonSet" && (t.daemonSet == nil || id.Name == schemas.ManagerDaemonSet) && krm.Decode(object.YNode(), &daemonSet) == nil {
			t.daemonSet, t.pod = object, daemonSet.Spec.Template.Spec
			t.settings = release.ReadSettings(&t.pod)
		}
		if classes, err := schemas.ClassMap(krm.Text(object.YNode(), "data", schemas.ClassMapKey)); id.Kind == "ConfigMap" && err == nil {
			t.configMap, t.classes = object, classes
		}
	}
	return t
}

// settings pairs fields of the config with the test that they have changed.
var settings = []struct {
	fields  []string
	changed func(before, after traces) bool
}{
	{[]string{"platform"}, func(a, b traces) bool { return a.settings.Platform != b.settings.Platform }},
	{[]string{"release", "images"}, containersDiffer(func(c corev1.Container) any { return currentName(c.Image) })},
	{[]string{"images"}, containersDiffer(func(c corev1.Container) any { return isDefault(currentName(c.Image)) })},
	{[]string{"resources"}, containersDiffer(func(c corev1.Container) any { return c.Resources })},
	{[]string{"tls", "release"}, func(a, b traces) bool {
		return a.settings.Platform == b.settings.Platform && !reflect.DeepEqual(a.settings.TLS, b.settings.TLS)
	}},
	{[]string{"imagePullSecrets"}, func(a, b traces) bool { return !slices.Equal(a.pod.ImagePullSecrets, b.pod.ImagePullSecrets) }},
	{[]string{"priorityClassName", "platform"}, func(a, b traces) bool { return a.pod.PriorityClassName != b.pod.PriorityClassName }},
	{[]string{"nodeSelector"}, func(a, b traces) bool { return !nodes(b.pod).Covers(nodes(a.pod)) }},
	{[]string{"monitoring"}, func(a, b traces) bool { return a.kinds["PrometheusRule"] && !b.kinds["PrometheusRule"] }},
	{[]string{"gate"}, func(a, b traces) bool { return a.kinds["Job"] && !b.kinds["Job"] }},
	{[]string{"policy"}, func(a, _ traces) bool { return a.kinds["Policy"] }},
	{[]string{"crds"}, func(a, b traces) bool {
		return !a.kinds["CustomResourceDefinition"] && b.kinds["CustomResourceDefinition"]
	}},
}

// currentName returns today's default for an image that was the default of an earlier lvrender, and any other as it is.
func currentName(image string) string {
	release := release.Tagged(image)
	switch image {
	case "quay.io/openshift/origin-local-storage-diskmaker:" + release.Name():
		return release.Images().Diskmaker
	case "quay.io/openshift/origin-kube-rbac-proxy:" + release.Name():
		return release.Images().KubeRBACProxy
	}
	return image
}

// isDefault reports whether an image is the default of some release.
func isDefault(image string) bool {
	defaults := release.Tagged(image).Images()
	return image == defaults.Diskmaker || image == defaults.KubeRBACProxy
}

func containersDiffer(part func(corev1.Container) any) func(a, b traces) bool {
	return func(a, b traces) bool {
		for i := range min(len(a.pod.Containers), len(b.pod.Containers)) {
			if !reflect.DeepEqual(part(a.pod.Containers[i]), part(b.pod.Containers[i])) {
				return true
			}
		}
		return false
	}
}

func nodes(pod corev1.PodSpec) *placement.Nodes {
	return placement.Compile(placement.PodSelector(&pod))
}

// lostSettings notices what an earlier render had and this one was not told: an
// overlay or a pipe sees neither the base's config nor, in a pipe, its retired volumes.
func (f Filter) lostSettings(items []*yaml.RNode) {
	if len(f.State.Earlier) == 0 {
		return
	}
	before, after := trace(f.State.Earlier), trace(items)
	maps.DeleteFunc(before.classes, func(name string, _ schemas.ClassConfig) bool { _, kept := after.classes[name]; return kept })
	if len(before.classes) > 0 {
		f.State.Report.Add("lost-class", before.configMap, "data.storageClassMap",
			fmt.Sprintf("class %s is in this earlier output but in no volume now, so its released PVs would never be wiped", strings.Join(slices.Sorted(maps.Keys(before.classes)), ", ")),
			"keep its volume among the inputs, annotated "+schemas.RetireAnnotation+", until the PVs are gone")
	}
	if before.daemonSet == nil || after.daemonSet == nil {
		return
	}
	written := func(field string) bool {
		config := f.State.Config.Source
		return config != nil && krm.Get(config.YNode(), "spec", field) != nil
	}
	var lost []string
	for _, setting := range settings {
		if !slices.ContainsFunc(setting.fields, written) && setting.changed(before, after) {
			lost = append(lost, setting.fields[0])
		}
	}
	if len(lost) > 0 {
		f.State.Report.Add("lost-config", before.daemonSet, "", "this earlier output seems rendered with settings that this run leaves at their defaults: "+strings.Join(lost, ", "),
			"give this run the same RenderConfig, since configs never merge")
	}
}
