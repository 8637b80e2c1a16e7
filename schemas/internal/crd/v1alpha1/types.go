// Package v1alpha1 has the kinds of local.storage.openshift.io/v1alpha1.
//
// +groupName=local.storage.openshift.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/internal/crd"
)

// LocalVolumeSet makes a PersistentVolume of each empty device that passes its filters.
// The diskmaker, a pod on each selected node, does the work. It also takes devices that are added later.
//
// +kubebuilder:subresource:status
type LocalVolumeSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Which devices to take, on which nodes, and for which StorageClass.
	Spec schemas.LocalVolumeSetSpec `json:"spec,omitempty"`
	// Only the Local Storage Operator writes this. Without it, run kubectl localvolume status.
	// +kubebuilder:pruning:PreserveUnknownFields
	Status SetStatus `json:"status,omitempty"`
}

// SetStatus is written by the operator alone.
type SetStatus struct {
	crd.Status `json:",inline"`
	// How many PersistentVolumes the set has.
	TotalProvisionedDeviceCount int32 `json:"totalProvisionedDeviceCount,omitempty"`
}

// LocalVolumeDiscovery lists the devices of the selected nodes, in one LocalVolumeDiscoveryResult for each.
// It changes no device, and must be named auto-discover-devices.
//
// +kubebuilder:subresource:status
type LocalVolumeDiscovery struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The nodes whose devices to list.
	Spec schemas.Placement `json:"spec,omitempty"`
	// Only the Local Storage Operator writes this. Without it, run kubectl localvolume status.
	// +kubebuilder:pruning:PreserveUnknownFields
	Status DiscoveryStatus `json:"status,omitempty"`
}

// DiscoveryStatus is written by the operator alone.
type DiscoveryStatus struct {
	crd.Status `json:",inline"`
	// Whether the operator had the discovery running.
	Phase string `json:"phase,omitempty"`
}

// LocalVolumeDiscoveryResult is the diskmaker's list of one node's devices.
//
// +kubebuilder:subresource:status
type LocalVolumeDiscoveryResult struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The node that this is about.
	// +kubebuilder:pruning:PreserveUnknownFields
	Spec ResultSpec `json:"spec,omitempty"`
	// What the diskmaker found on the node.
	// +kubebuilder:pruning:PreserveUnknownFields
	Status ResultStatus `json:"status,omitempty"`
}

// ResultSpec names the node.
type ResultSpec struct {
	// The node's name.
	NodeName string `json:"nodeName"`
}

// ResultStatus is what the diskmaker found, and when.
type ResultStatus struct {
	// When the list last changed, or the diskmaker last started. An old time does not mean that discovery has stopped.
	DiscoveredTimeStamp string `json:"discoveredTimeStamp,omitempty"`
	// The block devices, except for those that are read-only, suspended or partitioned.
	DiscoveredDevices []Device `json:"discoveredDevices,omitempty"`
}

// Device is one block device.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Device struct {
	// A stable path under /dev/disk/by-id, if the device has one. List this one in a LocalVolume.
	DeviceID string `json:"deviceID,omitempty"`
	// The kernel's name, such as /dev/sdb, which can change at a reboot.
	Path string `json:"path,omitempty"`
	// disk, part, lvm or mpath.
	Type string `json:"type,omitempty"`
	// The size in bytes.
	Size int64 `json:"size,omitempty"`
	// Rotational or NonRotational.
	Property string `json:"property,omitempty"`
	// The filesystem on the device. It is empty for an lvm or mpath device even if that holds one.
	FSType string `json:"fstype,omitempty"`
	// The vendor, as the device reports it.
	Vendor string `json:"vendor,omitempty"`
	// The model, as the device reports it.
	Model string `json:"model,omitempty"`
	// The serial number.
	Serial string `json:"serial,omitempty"`
	// Whether the device looks free.
	Status DeviceStatus `json:"status,omitempty"`
}

// DeviceStatus says whether a device can be claimed.
type DeviceStatus struct {
	// NotAvailable means that the device has a filesystem or a boot label, or is mounted or busy. Available does not prove it unused: it may already have a PersistentVolume.
	State string `json:"state,omitempty"`
}
