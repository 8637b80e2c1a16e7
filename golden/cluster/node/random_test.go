//go:build node

package node

import (
	"math/rand/v2"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

// dice draws volumes and sets for the machine's devices.
type dice struct {
	*rand.Rand
	devices []blockDevice
	// exclusions says that the release knows deviceExclusionSpec.
	exclusions bool
}

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// someOf returns from one to most of the choices.
func someOf[T any](d dice, most int, choices ...T) []T {
	var chosen []T
	for _, i := range d.Perm(len(choices))[:1+d.IntN(most)] {
		chosen = append(chosen, choices[i])
	}
	return chosen
}

// first draws the resources of a first commit.
func (d dice) first() []any {
	var resources []any
	for _, name := range someOf(d, 3, "a", "b", "c") {
		resources = append(resources, d.resource(name))
	}
	return resources
}

// next draws a later commit, which keeps, edits or removes each resource and adds one.
func (d dice) next(before []any, added string) []any {
	var after []any
	for _, resource := range before {
		switch d.IntN(4) {
		case 0:
			after = append(after, resource)
		case 1, 2:
			after = append(after, d.edit(resource))
		}
	}
	return append(after, d.resource(added))
}

func (d dice) resource(name string) any {
	if d.oneIn(2) {
		return d.set(name)
	}
	v := volume(name, d.listed())
	if d.oneIn(4) {
		v.Spec.StorageClassDevices = append(v.Spec.StorageClassDevices, d.listed())
	}
	v.Spec.NodeSelector = d.selector()
	return v
}

// edit returns a changed copy.
func (d dice) edit(resource any) any {
	if old, ok := resource.(*schemas.LocalVolumeSet); ok {
		edited, other := *old, d.set(old.Name)
		switch d.IntN(4) {
		case 0:
			edited.Spec.DeviceInclusionSpec = other.Spec.DeviceInclusionSpec
		case 1:
			edited.Spec.Class = other.Spec.Class
		default:
			edited.Spec.MaxDeviceCount = new(1 + d.Int32N(6))
		}
		return &edited
	}
	edited := *resource.(*schemas.LocalVolume)
	edited.Spec.StorageClassDevices = slices.Clone(edited.Spec.StorageClassDevices)
	entry, other := &edited.Spec.StorageClassDevices[0], d.listed()
	switch d.IntN(4) {
	case 0:
		entry.Class = other.Class
	case 1:
		entry.ForceWipe = !entry.ForceWipe
	default:
		entry.DevicePaths = slices.Concat(entry.DevicePaths[1:], other.DevicePaths)
	}
	return &edited
}

// class has few names, so that resources share one now and then.
func (d dice) class() schemas.Class {
	return oneOf(d, blockClass("db"), blockClass("ceph"), blockClass("cache"),
		schemas.Class{StorageClassName: "logs", FSType: "xfs"}, schemas.Class{StorageClassName: "files"})
}

// listed names any devices at all, the system's disk included, by any of their paths.
func (d dice) listed() schemas.ClassDevices {
	entry := schemas.ClassDevices{Class: d.class(), ForceWipe: d.oneIn(3)}
	for _, device := range someOf(d, 4, d.devices...) {
		entry.DevicePaths = append(entry.DevicePaths, oneOf(d, device.paths...))
	}
	if d.oneIn(6) {
		entry.DevicePaths = append(entry.DevicePaths, oneOf(d, byID+"wwn-0x5000000000000404", "/dev/sdz"))
	}
	return entry
}

func (d dice) selector() *corev1.NodeSelector {
	if !d.oneIn(4) {
		return nil
	}
	return oneOf(d,
		onHost(machine.Name),
		onHost("worker-1"),
		selector(corev1.LabelOSStable, corev1.NodeSelectorOpExists),
		selector(corev1.LabelArchStable, corev1.NodeSelectorOpNotIn, "amd64"),
		selector("storage", corev1.NodeSelectorOpDoesNotExist))
}

func (d dice) set(name string) *schemas.LocalVolumeSet {
	s := set(name, "")
	s.Spec.Class, s.Spec.NodeSelector = d.class(), d.selector()
	if !d.oneIn(3) {
		s.Spec.MaxDeviceCount = new(1 + d.Int32N(5))
	}
	if !d.oneIn(8) {
		s.Spec.DeviceInclusionSpec = d.filter()
	}
	if d.exclusions && d.oneIn(4) {
		s.Spec.DeviceExclusionSpec = &schemas.DeviceExclusion{
			DeviceNameFilter: someOf(d, 2, "sd*", "sd[a-c]", "sd?[0-9]", "nvme*", "vd?", "dm-*", "mpath*", filepath.Base(oneOf(d, d.devices...).Name)),
		}
	}
	return s
}

func (d dice) filter() *schemas.DeviceInclusion {
	filter := &schemas.DeviceInclusion{}
	if !d.oneIn(4) {
		filter.DeviceTypes = someOf(d, len(deviceTypes), deviceTypes...)
	}
	if d.oneIn(4) {
		filter.DeviceMechanicalProperties = someOf(d, 2, "Rotational", "NonRotational")
	}
	// A bound is some device's very size, or one byte off it.
	bounds := []int64{oneOf(d, d.devices...).Size + d.Int64N(3) - 1, oneOf(d, d.devices...).Size + d.Int64N(3) - 1}
	if d.oneIn(3) {
		filter.MinSize = size(slices.Min(bounds))
	}
	if d.oneIn(3) {
		filter.MaxSize = size(slices.Max(bounds))
	}
	if d.oneIn(6) {
		filter.Vendors = someOf(d, 2, "ATA", "seagate", "ACME", "a", "0x1af4", "Generic")
	}
	if d.oneIn(6) {
		filter.Models = someOf(d, 2, "Fast SSD", "ssd 870", "Fast_SSD", "ST4000", "LUN", "nvme", "Flash")
	}
	return filter
}
