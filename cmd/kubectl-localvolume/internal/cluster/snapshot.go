package cluster

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
)

// Snapshot is the state of one namespace's local storage.
type Snapshot struct {
	Namespace string
	// Volumes is the volumes, then the sets. It leaves out the temporary owners of retirements.
	Volumes []*Volume
	// TempOwners has the record that each of those bears.
	TempOwners []*Retirement
	// Disks is every PV that a diskmaker made, for any namespace.
	Disks []*Disk
	// Of has the same, by their fates.
	Of    map[*survey.Fate]*Disk
	Links map[string]*Object
	Nodes map[string]*corev1.Node
	// Manager is nil if the DaemonSet is missing.
	Manager *appsv1.DaemonSet
	// Diskmaker is where Manager puts its pods.
	Diskmaker *survey.Diskmaker
	// Pods holds the diskmaker of each node.
	Pods map[string]*corev1.Pod
	// Configured is the ConfigMap's classes.
	Configured map[string]schemas.ClassConfig
	Classes    map[string]*storagev1.StorageClass
	// Operator is what runs the Local Storage Operator here, or would start it again, in the order in which to remove it.
	Operator []OperatorPart
	// Survey has the fate of every disk and PV. It is what "lvrender plan" would say of the same objects.
	Survey *survey.Survey
	// DiscoveryFault says why the discovery results could not be used, or is nil.
	DiscoveryFault error
	// Warnings is what the diskmakers have reported, the latest last.
	Warnings []Warning

	// discovered has the time at which each node's discovery result last changed.
	discovered map[string]time.Time
}

// Read takes a snapshot.
func (c *Client) Read(ctx context.Context) (*Snapshot, error) {
	r := c.Reader(ctx)
	s := &Snapshot{Namespace: c.Namespace, Pods: map[string]*corev1.Pod{}, discovered: map[string]time.Time{}}
	s.Nodes = byName(ListAs[corev1.Node](r, Nodes, All))
	for _, pod := range ListAs[corev1.Pod](r, Pods, metav1.ListOptions{LabelSelector: "app=" + schemas.ManagerDaemonSet}) {
		// During a rollout a node has two.
		if node := pod.Spec.NodeName; s.Pods[node] == nil || podReady(pod) {
			s.Pods[node] = pod
		}
	}
	s.Manager = GetAs[appsv1.DaemonSet](r, DaemonSets, schemas.ManagerDaemonSet)
	s.Diskmaker = Placement(s.Manager)
	s.readVolumes(r)
	s.Classes = byName(ListAs[storagev1.StorageClass](r, Classes, All))
	if configMap := GetAs[corev1.ConfigMap](r, ConfigMaps, schemas.ProvisionerConfig); configMap != nil && r.Err == nil {
		if s.Configured, r.Err = schemas.ClassMap(configMap.Data[schemas.ClassMapKey]); r.Err != nil {
			return nil, fmt.Errorf("ConfigMap/%s: storageClassMap is malformed, which stops every diskmaker; sync it again: %w", configMap.Name, r.Err)
		}
	}
	s.readOperator(r)
	s.readWarnings(r)
	found, err := s.readHardware(r)
	if err != nil {
		return nil, err
	}
	s.judge(found)
	return s, nil
}

// Placement returns where a DaemonSet puts its pods. One that is nil runs nowhere.
func Placement(set *appsv1.DaemonSet) *survey.Diskmaker {
	if set == nil {
		return survey.NewDiskmaker(nil)
	}
	return survey.NewDiskmaker(&set.Spec.Template.Spec)
}

func byName[T interface{ GetName() string }](objects []T) map[string]T {
	named := make(map[string]T, len(objects))
	for _, object := range objects {
		named[object.GetName()] = object
	}
	return named
}
