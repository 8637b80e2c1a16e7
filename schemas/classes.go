package schemas

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

// ClassConfig is one entry of storageClassMap in the ConfigMap local-provisioner. Its fields are written in this order.
type ClassConfig struct {
	FSType     string                      `json:"fsType,omitempty" yaml:"fsType,omitempty"`
	HostDir    string                      `json:"hostDir" yaml:"hostDir"`
	MountDir   string                      `json:"mountDir" yaml:"mountDir"`
	VolumeMode corev1.PersistentVolumeMode `json:"volumeMode,omitempty" yaml:"volumeMode,omitempty"`
}

// ClassMapKey is the key of the ConfigMap local-provisioner that holds the classes.
const ClassMapKey = "storageClassMap"

// ClassMap parses the text under ClassMapKey.
func ClassMap(text string) (map[string]ClassConfig, error) {
	classes := map[string]ClassConfig{}
	err := yaml.Unmarshal([]byte(text), &classes)
	return classes, err
}
