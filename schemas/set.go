package schemas

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LocalVolumeSet makes a PersistentVolume of each empty device that passes its filters.
type LocalVolumeSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec LocalVolumeSetSpec `json:"spec,omitempty"`
}

// LocalVolumeSetSpec chooses devices by their properties.
type LocalVolumeSetSpec struct {
	Placement `json:",inline"`
	Class     `json:",inline"`
	// The most devices to take on each node. Left out, there is no limit. Lowering it frees no device.
	MaxDeviceCount *int32 `json:"maxDeviceCount,omitempty"`
	// What a device must be like. Left out, every whole disk of any size passes.
	DeviceInclusionSpec *DeviceInclusion `json:"deviceInclusionSpec,omitempty"`
	// Devices never to take. A diskmaker older than release 4.22 ignores this, and takes them.
	DeviceExclusionSpec *DeviceExclusion `json:"deviceExclusionSpec,omitempty"`
}

// DeviceInclusion is the filters that a device must all pass.
type DeviceInclusion struct {
	// Types as lsblk prints them, such as disk, part or mpath. The default is disk. An mpath, lvm or crypt device counts as empty even if it holds a filesystem.
	DeviceTypes []string `json:"deviceTypes,omitempty"`
	// Rotational, NonRotational or both.
	DeviceMechanicalProperties []string `json:"deviceMechanicalProperties,omitempty"`
	// The smallest size to take, with a unit, such as 100Gi. The default is 1Gi.
	MinSize *resource.Quantity `json:"minSize,omitempty"`
	// The largest size to take. Left out, there is no limit.
	MaxSize *resource.Quantity `json:"maxSize,omitempty"`
	// The model must contain one of these, in any letter case.
	Models []string `json:"models,omitempty"`
	// The vendor must contain one of these, in any letter case.
	Vendors []string `json:"vendors,omitempty"`
}

// DeviceExclusion is the filters that keep a device out.
type DeviceExclusion struct {
	// Shell patterns for kernel names, such as rbd*. They are not regular expressions.
	DeviceNameFilter []string `json:"deviceNameFilter,omitempty"`
}
