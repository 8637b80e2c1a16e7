package generate

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	emitter "go.yaml.in/yaml/v2"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/lvrender/lvrender/schemas"
)

// classes includes those of retired resources: the diskmaker wipes no PV whose class it has lost.
func (g generator) classes() map[string]schemas.ClassConfig {
	classes := map[string]schemas.ClassConfig{}
	for _, use := range g.Uses() {
		dir := schemas.SymlinkDir + "/" + use.StorageClassName
		classes[use.StorageClassName] = schemas.ClassConfig{HostDir: dir, MountDir: dir, VolumeMode: use.VolumeMode, FSType: use.FSType}
	}
	return classes
}

func (g generator) configMap(classes map[string]schemas.ClassConfig) (*corev1.ConfigMap, error) {
	// Given a map, the emitter would use its own order of keys, which is not a total one for names such as a1b and a01.
	var entries emitter.MapSlice
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		entries = append(entries, emitter.MapItem{Key: name, Value: classes[name]})
	}
	classMap, err := emitter.Marshal(entries)
	return &corev1.ConfigMap{
		TypeMeta:   typeMeta("v1", "ConfigMap"),
		ObjectMeta: g.meta(schemas.ProvisionerConfig, schemas.ProvisionerConfig),
		Data: map[string]string{
			"storageClassMap": string(classMap),
			"nodeLabelsForPV": "- " + corev1.LabelHostname + "\n",
			"useAlphaAPI":     "false\n",
		},
	}, err
}

// storageClass completes the user's class, or makes one if that is nil.
func storageClass(name string, own *storagev1.StorageClass) *storagev1.StorageClass {
	class := cmp.Or(own, &storagev1.StorageClass{})
	class.TypeMeta, class.Name = typeMeta(storagev1.SchemeGroupVersion.String(), "StorageClass"), name
	class.Provisioner = schemas.NoProvisioner
	class.ReclaimPolicy = cmp.Or(class.ReclaimPolicy, new(corev1.PersistentVolumeReclaimDelete))
	class.VolumeBindingMode = cmp.Or(class.VolumeBindingMode, new(storagev1.VolumeBindingWaitForFirstConsumer))

	compare := func(a, b corev1.TopologySelectorLabelRequirement) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), slices.Compare(a.Values, b.Values))
	}
	for _, term := range class.AllowedTopologies {
		for i, expression := range term.MatchLabelExpressions {
			term.MatchLabelExpressions[i].Values = schemas.Sorted(expression.Values)
		}
		slices.SortFunc(term.MatchLabelExpressions, compare)
	}
	slices.SortFunc(class.AllowedTopologies, func(a, b corev1.TopologySelectorTerm) int {
		return slices.CompareFunc(a.MatchLabelExpressions, b.MatchLabelExpressions, compare)
	})
	class.AllowedTopologies = slices.CompactFunc(class.AllowedTopologies, func(a, b corev1.TopologySelectorTerm) bool { return reflect.DeepEqual(a, b) })
	return class
}
