package schemas

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

// ClassConfig is one entry of storageClassMap in the ConfigMap local-provisioner.
type ClassConfig struct {
	HostDir    string                      `json:"hostDir"`
	MountDir   string                      `json:"mountDir"`
	VolumeMode corev1.PersistentVolumeMode `json:"volumeMode,omitempty"`
	FSType     string                      `json:"fsType,omitempty"`
}

// ClassMapKey is the key of the ConfigMap local-provisioner that holds the classes.
const ClassMapKey = "storageClassMap"

// ClassMap parses the text under ClassMapKey.
func ClassMap(text string) (map[string]ClassConfig, error) {
	classes := map[string]ClassConfig{}
	err := yaml.Unmarshal([]byte(text), &classes)
	return classes, err
}
