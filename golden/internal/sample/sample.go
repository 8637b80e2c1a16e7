// Package sample generates inputs for property tests, and other spellings of an input.
package sample

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/schemas"
)

// classes has one setting per name, and names that YAML would take for something else.
var classes = []schemas.Class{
	{StorageClassName: "fast", FSType: "xfs"},
	{StorageClassName: "raw", VolumeMode: "Block"},
	{StorageClassName: "on"},
	{StorageClassName: "123", VolumeMode: "Filesystem", FSType: "ext4"},
	{StorageClassName: "1e3", VolumeMode: "Block"},
	{StorageClassName: "a2"}, {StorageClassName: "a10"}, {StorageClassName: "a1b"},
}

// Valid generates YAML streams that render, with a RenderConfig and no monitoring.
func Valid() *rapid.Generator[[]byte] {
	return rapid.Custom(func(t *rapid.T) []byte {
		config := config(t)
		objects := []any{config}
		for i := range rapid.IntRange(1, 5).Draw(t, "resources") {
			if name := fmt.Sprint("storage-", i); rapid.IntRange(0, 2).Draw(t, "kind") == 2 {
				objects = append(objects, set(t, name, config.Spec.Release))
			} else {
				objects = append(objects, volume(t, name))
			}
		}
		if rapid.Bool().Draw(t, "discovery") {
			objects = append(objects, schemas.LocalVolumeDiscovery{
				TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1Alpha1, Kind: schemas.DiscoveryKind},
				ObjectMeta: metav1.ObjectMeta{Name: schemas.DiscoveryName}, Spec: placement(t),
			})
		}
		if rapid.Bool().Draw(t, "own class") {
			objects = append(objects, storagev1.StorageClass{
				TypeMeta: metav1.TypeMeta{APIVersion: "storage.k8s.io/v1", Kind: "StorageClass"}, ObjectMeta: metav1.ObjectMeta{Name: "fast"},
				Provisioner: "kubernetes.io/no-provisioner", MountOptions: []string{"noatime", "discard"},
				ReclaimPolicy: new(corev1.PersistentVolumeReclaimRetain), VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
			})
		}
		documents := make([]string, len(objects))
		for i, object := range objects {
			text, err := yaml.Marshal(object)
			if err != nil {
				t.Fatal(err)
			}
			documents[i] = string(text)
		}
		return Join(documents)
	})
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func some(t *rapid.T, label string, least int, choices ...string) []string {
	return rapid.SliceOfN(rapid.SampledFrom(choices), least, 3).Draw(t, label)
}

func config(t *rapid.T) schemas.RenderConfig {
	spec := schemas.RenderConfigSpec{
		Platform:          pick(t, "platform", "", schemas.Kubernetes),
		Release:           pick(t, "release", "", "4.18", "4.20", "4.23", "5.0"),
		PriorityClassName: pick(t, "priority", nil, new(""), new("storage")),
		Tolerations:       rapid.SliceOfN(tolerations, 0, 1).Draw(t, "tolerations"),
	}
	if rapid.Bool().Draw(t, "customised") {
		spec.NodeSelector = placement(t).NodeSelector
		spec.Resources.Diskmaker.Requests = corev1.ResourceList{"cpu": resource.MustParse(pick(t, "cpu", "0.5", "1", "100u"))}
		spec.Resources.Diskmaker.Limits = corev1.ResourceList{"memory": resource.MustParse(pick(t, "memory", "1.5Gi", "1e9", "200M"))}
		for _, name := range some(t, "secrets", 0, "mirror", "backup") {
			spec.ImagePullSecrets = append(spec.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
		}
	}
	if spec.Release != "" {
		spec.Images.Diskmaker = pick(t, "image", "", "mirror.example:5000/diskmaker", "mirror.example/diskmaker@sha256:"+strings.Repeat("0a", 32))
	}
	if spec.Platform == schemas.Kubernetes && spec.Images.Diskmaker == "" {
		spec.ImagePullSecrets = append(spec.ImagePullSecrets, corev1.LocalObjectReference{Name: "login"})
	}
	spec.Ignore = []schemas.Ignore{{Rule: "force-wipe-risky"}, {Rule: "set-takes-formatted"}}
	return schemas.RenderConfig{
		TypeMeta: metav1.TypeMeta{APIVersion: schemas.ConfigV1, Kind: schemas.ConfigKind}, ObjectMeta: metav1.ObjectMeta{Name: "lvrender"}, Spec: spec,
	}
}

func volume(t *rapid.T, name string) schemas.LocalVolume {
	spec := schemas.LocalVolumeSpec{Placement: placement(t)}
	wipe := rapid.Bool().Draw(t, "wipe")
	for _, class := range rapid.SliceOfN(rapid.SampledFrom(classes), 0, 3).Draw(t, "classes") {
		entry := schemas.ClassDevices{Class: class, ForceWipe: wipe}
		for _, disk := range some(t, "disks", 0, "a", "b", "c") {
			entry.DevicePaths = append(entry.DevicePaths, fmt.Sprintf("/dev/disk/by-id/%s-%s-%s", name, class.StorageClassName, disk))
		}
		spec.StorageClassDevices = append(spec.StorageClassDevices, entry)
	}
	return schemas.LocalVolume{TypeMeta: metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: schemas.VolumeKind}, ObjectMeta: meta(t, name), Spec: spec}
}

func set(t *rapid.T, name, release string) schemas.LocalVolumeSet {
	spec := schemas.LocalVolumeSetSpec{Placement: placement(t), Class: pick(t, "class", classes...), MaxDeviceCount: pick(t, "cap", nil, new(int32(4)))}
	if rapid.Bool().Draw(t, "filters") {
		spec.DeviceInclusionSpec = &schemas.DeviceInclusion{
			DeviceTypes:                some(t, "types", 0, "disk", "part", "Mpath"),
			DeviceMechanicalProperties: some(t, "properties", 0, "Rotational", "NonRotational"),
			Vendors:                    some(t, "vendors", 0, "ATA", "no", "QEMU"),
			MinSize:                    pick(t, "min", nil, new(resource.MustParse("1.5Gi")), new(resource.MustParse("10G"))),
			MaxSize:                    pick(t, "max", nil, new(resource.MustParse("2Ti"))),
		}
	}
	if release == "" {
		spec.DeviceExclusionSpec = &schemas.DeviceExclusion{DeviceNameFilter: some(t, "excluded", 0, "rbd*", "sda")}
	}
	return schemas.LocalVolumeSet{TypeMeta: metav1.TypeMeta{APIVersion: schemas.StorageV1Alpha1, Kind: schemas.SetKind}, ObjectMeta: meta(t, name), Spec: spec}
}

func meta(t *rapid.T, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name:        name,
		Namespace:   pick(t, "namespace", "", schemas.DefaultNamespace),
		Labels:      pick(t, "labels", nil, map[string]string{"team": "db", "example.com/empty": ""}),
		Annotations: pick(t, "annotations", nil, map[string]string{"argocd.argoproj.io/sync-wave": "2", "note": "yes: \"quoted\"\nsecond line"}),
	}
}
