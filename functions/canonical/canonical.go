// Package canonical is the stage that gives each resource, and the config, its one
// spelling: defaults filled in, sets sorted, repeats merged.
package canonical

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
	"github.com/lvrender/lvrender/schemas/release"
)

// Filter rewrites the State in place.
type Filter struct {
	State *state.State
}

// Filter returns the items with the canonical resources added.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	config(f.State)
	return append(items, krm.Each(f.State.Resources, f.resource)...), nil
}

func (f Filter) resource(r *state.Resource) *yaml.RNode {
	r.Meta.Namespace = f.State.Namespace
	r.Meta.Finalizers = schemas.Sorted(r.Meta.Finalizers)
	if r.Retired() {
		// Marked and not dropped, so that an overlay's run still keeps its classes.
		r.Meta.Annotations[schemas.LocalConfigAnnotation] = "true"
	}
	r.Placement.NodeSelector = placement.Canonical(r.Placement.NodeSelector)
	r.Placement.Tolerations = placement.Tolerations(r.Placement.Tolerations)
	for _, use := range r.Classes() {
		use.VolumeMode = use.Mode()
	}
	switch {
	case r.Volume != nil:
		volume(&r.Volume.Spec)
		return krm.Encode(r.Volume)
	case r.Set != nil:
		set(&r.Set.Spec, f.State.Exclusions(r))
		return krm.Encode(r.Set)
	}
	discovery := krm.Encode(r.Discovery)
	if r.Placement.NodeSelector == nil && len(r.Placement.Tolerations) == 0 {
		// Applied server-side over a spec that had fields, "spec: {}" becomes null and is refused.
		krm.Delete(discovery.YNode(), "spec")
	}
	return discovery
}

func volume(spec *schemas.LocalVolumeSpec) {
	spec.ManagementState = cmp.Or(spec.ManagementState, "Managed")
	spec.LogLevel = cmp.Or(spec.LogLevel, "Normal")
	slices.SortFunc(spec.StorageClassDevices, func(a, b schemas.ClassDevices) int { return cmp.Compare(a.StorageClassName, b.StorageClassName) })
	// The diskmaker keeps only the last entry of a class, so entries are merged.
	var merged []schemas.ClassDevices
	for _, entry := range spec.StorageClassDevices {
		if last := len(merged) - 1; last >= 0 && merged[last].StorageClassName == entry.StorageClassName {
			merged[last].DevicePaths = append(merged[last].DevicePaths, entry.DevicePaths...)
		} else {
			merged = append(merged, entry)
		}
	}
	for i := range merged {
		merged[i].DevicePaths = schemas.Sorted(merged[i].DevicePaths)
	}
	spec.StorageClassDevices = merged
}

func set(spec *schemas.LocalVolumeSetSpec, excluded []string) {
	// An absent deviceInclusionSpec stays absent: adding it would bring in a minimum size.
	if spec.DeviceInclusionSpec != nil {
		filters := schemas.Filters(spec.DeviceInclusionSpec)
		filters.MinSize, filters.MaxSize = respell(filters.MinSize), respell(filters.MaxSize)
		spec.DeviceInclusionSpec = &filters
	}
	spec.DeviceExclusionSpec = nil
	if len(excluded) > 0 {
		spec.DeviceExclusionSpec = &schemas.DeviceExclusion{DeviceNameFilter: excluded}
	}
}

// respell gives a size one spelling: the shorter of its binary and decimal forms,
// rounded up to whole bytes. As parsed, 1.2Ti would print in milli-bytes.
func respell(size *resource.Quantity) *resource.Quantity {
	if size == nil {
		return nil
	}
	binary, decimal := resource.NewQuantity(size.Value(), resource.BinarySI), resource.NewQuantity(size.Value(), resource.DecimalSI)
	if len(decimal.String()) < len(binary.String()) {
		return decimal
	}
	return binary
}

func config(st *state.State) {
	spec := &st.Config.Object.Spec
	spec.Release = cmp.Or(spec.Release, release.Default)
	images := st.Release().Images()
	spec.Images.Diskmaker = cmp.Or(spec.Images.Diskmaker, images.Diskmaker)
	spec.Images.KubeRBACProxy = cmp.Or(spec.Images.KubeRBACProxy, images.KubeRBACProxy)
	slices.SortFunc(spec.ImagePullSecrets, func(a, b corev1.LocalObjectReference) int { return cmp.Compare(a.Name, b.Name) })
	spec.ImagePullSecrets = slices.Compact(spec.ImagePullSecrets)
	if spec.PriorityClassName == nil {
		spec.PriorityClassName = new("")
		if st.OpenShift() {
			*spec.PriorityClassName = "openshift-user-critical"
		}
	}
	defaultRequests(&spec.Resources.Diskmaker, "50Mi")
	defaultRequests(&spec.Resources.KubeRBACProxy, "20Mi")
	spec.TLS = release.DefaultedTLS(spec.TLS)
	spec.CRDs = cmp.Or(spec.CRDs, new(true))
}

func defaultRequests(resources *schemas.ContainerResources, memory string) {
	if len(resources.Requests)+len(resources.Limits) == 0 {
		resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse(memory)}
	}
}
