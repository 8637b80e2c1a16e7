package schemas

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LocalVolume makes a PersistentVolume of each listed device on the selected nodes.
type LocalVolume struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec LocalVolumeSpec `json:"spec,omitempty"`
}

// Placement says on which nodes a resource applies.
type Placement struct {
	// The nodes to work on. Left out, it is every node.
	NodeSelector *corev1.NodeSelector `json:"nodeSelector,omitempty"`
	// The taints that the diskmaker tolerates. Volumes and sets share one diskmaker, so one's tolerations apply to all.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// LocalVolumeSpec lists devices by class.
type LocalVolumeSpec struct {
	Placement `json:",inline"`
	// The devices of each StorageClass. Give each class one entry: of two, the diskmaker uses only the last.
	StorageClassDevices []ClassDevices `json:"storageClassDevices,omitempty"`
	// Only the operator reads this, so Unmanaged and Removed do not stop the diskmaker. The default is Managed.
	ManagementState string `json:"managementState,omitempty"`
	// Only the operator reads this. The default is Normal.
	LogLevel string `json:"logLevel,omitempty"`
}

// Class says what kind of PersistentVolume a device becomes.
type Class struct {
	// The StorageClass of the PersistentVolumes.
	StorageClassName string `json:"storageClassName"`
	// Block gives a pod the raw device, and Filesystem, the default, a mounted filesystem. A claim binds only to a PersistentVolume of its own mode.
	VolumeMode corev1.PersistentVolumeMode `json:"volumeMode,omitempty"`
	// The filesystem to make in the mode Filesystem, such as xfs or ext4.
	FSType string `json:"fsType,omitempty"`
}

// ClassDevices is the devices that a volume gives to one class.
type ClassDevices struct {
	Class `json:",inline"`
	// Absolute paths, best under /dev/disk/by-id. A node skips those that it lacks. Removing a path leaves its PersistentVolume in place.
	DevicePaths []string `json:"devicePaths,omitempty"`
	// Erases each listed device when a node first takes it. A new or reinstalled node does so again, with no change to this object.
	ForceWipe bool `json:"forceWipeDevicesAndDestroyAllData,omitempty"`
}
