// Package v1 has the kinds of local.storage.openshift.io/v1.
//
// +groupName=local.storage.openshift.io
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/internal/crd"
)

// LocalVolume makes a PersistentVolume of each listed device on the selected nodes.
// The diskmaker, a pod on each of those nodes, does the work. It takes a listed device even if that holds data.
//
// +kubebuilder:subresource:status
type LocalVolume struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The devices to use, and on which nodes.
	Spec schemas.LocalVolumeSpec `json:"spec,omitempty"`
	// Only the Local Storage Operator writes this. Without it, run kubectl localvolume status.
	// +kubebuilder:pruning:PreserveUnknownFields
	Status VolumeStatus `json:"status,omitempty"`
}

// VolumeStatus is written by the operator alone.
type VolumeStatus struct {
	crd.Status `json:",inline"`
	// The managementState that the operator acted on.
	ManagementState string `json:"managementState,omitempty"`
	// The operator's count of ready replicas.
	ReadyReplicas int32 `json:"readyReplicas,omitempty"`
	// The objects that the operator made.
	Generations []Generation `json:"generations,omitempty"`
}

// Generation is the state of an object that the operator made.
type Generation struct {
	// The object's API group.
	Group string `json:"group,omitempty"`
	// The object's resource, such as daemonsets.
	Resource string `json:"resource,omitempty"`
	// The object's namespace.
	Namespace string `json:"namespace,omitempty"`
	// The object's name.
	Name string `json:"name,omitempty"`
	// A hash of content that has no generation.
	Hash string `json:"hash,omitempty"`
	// The generation that the operator last saw.
	LastGeneration int64 `json:"lastGeneration,omitempty"`
}

// LocalVolumeDeviceLink is the diskmaker's record of one PersistentVolume's symlink.
// The PersistentVolume names a symlink on its node, and the symlink points to a path of the disk.
// From release 4.22 the diskmaker creates one of these for each PersistentVolume, with the same name.
//
// +kubebuilder:subresource:status
type LocalVolumeDeviceLink struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Which PersistentVolume this is about, and whether its symlink may be changed.
	// +kubebuilder:pruning:PreserveUnknownFields
	Spec LinkSpec `json:"spec"`
	// The paths of the disk, as the diskmaker last saw them.
	// +kubebuilder:pruning:PreserveUnknownFields
	Status LinkStatus `json:"status,omitempty"`
}

// LinkSpec names the PersistentVolume, and says what to do when its disk's preferred path changes.
type LinkSpec struct {
	// The node that has the disk.
	NodeName string `json:"nodeName"`
	// The PersistentVolume that uses the disk.
	PersistentVolumeName string `json:"persistentVolumeName"`
	// With PreferredLinkTarget, the diskmaker points the symlink to status.preferredLinkTarget. With None or CurrentLinkTarget it leaves the symlink as it is.
	// +kubebuilder:validation:Enum=None;CurrentLinkTarget;PreferredLinkTarget
	Policy string `json:"policy,omitempty"`
}

// LinkStatus is the paths of the disk.
type LinkStatus struct {
	// What the diskmaker observed, such as a failure to change the symlink.
	Conditions []crd.Condition `json:"conditions,omitempty"`
	// The path to which the symlink points now.
	CurrentLinkTarget string `json:"currentLinkTarget,omitempty"`
	// The path under /dev/disk/by-id that the diskmaker would choose today.
	PreferredLinkTarget string `json:"preferredLinkTarget,omitempty"`
	// Every path under /dev/disk/by-id that leads to the disk.
	ValidLinkTargets []string `json:"validLinkTargets,omitempty"`
	// The UUID of the filesystem on the disk, if it has one.
	FilesystemUUID string `json:"filesystemUUID,omitempty"`
	// The symlink itself, under /mnt/local-storage.
	PersistentVolumeSymlinkPath string `json:"persistentVolumeSymlinkPath,omitempty"`
}
