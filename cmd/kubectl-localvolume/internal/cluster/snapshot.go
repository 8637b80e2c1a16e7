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
	Volumes    []*Volume
	TempOwners []*TempOwner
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
	Operator   Operator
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
	s := &Snapshot{Namespace: c.Namespace, discovered: map[string]time.Time{}}
	for _, read := range []func(context.Context, *Client) error{s.readNodes, s.readDiskmaker, s.readVolumes, s.readClasses, s.readOperator, s.readWarnings, s.readDisks} {
		if err := read(ctx, c); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Snapshot) readNodes(ctx context.Context, c *Client) error {
	list, err := ListAs[corev1.Node](ctx, c, Nodes, metav1.ListOptions{})
	s.Nodes = byName(list)
	return err
}

func (s *Snapshot) readDiskmaker(ctx context.Context, c *Client) error {
	list, err := ListAs[corev1.Pod](ctx, c, Pods, metav1.ListOptions{LabelSelector: "app=" + schemas.ManagerDaemonSet})
	if err != nil {
		return err
	}
	s.Pods = map[string]*corev1.Pod{}
	for _, pod := range list {
		// During a rollout a node has two.
		if node := pod.Spec.NodeName; s.Pods[node] == nil || podReady(pod) {
			s.Pods[node] = pod
		}
	}
	manager, err := c.Get(ctx, DaemonSets, schemas.ManagerDaemonSet)
	if manager == nil {
		s.Diskmaker = survey.NewDiskmaker(nil)
		return err
	}
	if s.Manager, err = As[appsv1.DaemonSet](manager); err == nil {
		s.Diskmaker = survey.NewDiskmaker(&s.Manager.Spec.Template.Spec)
	}
	return err
}

func (s *Snapshot) readClasses(ctx context.Context, c *Client) error {
	list, err := ListAs[storagev1.StorageClass](ctx, c, Classes, metav1.ListOptions{})
	if err != nil {
		return err
	}
	s.Classes = byName(list)
	object, err := c.Get(ctx, ConfigMaps, schemas.ProvisionerConfig)
	if object == nil {
		return err
	}
	configMap, err := As[corev1.ConfigMap](object)
	if err == nil {
		s.Configured, err = ClassMap(configMap)
	}
	return err
}

// ClassMap returns the classes in the diskmaker's ConfigMap.
func ClassMap(configMap *corev1.ConfigMap) (map[string]schemas.ClassConfig, error) {
	classes, err := schemas.ClassMap(configMap.Data[schemas.ClassMapKey])
	if err != nil {
		return nil, fmt.Errorf("ConfigMap/%s: storageClassMap is malformed, which stops every diskmaker; sync it again: %w", configMap.Name, err)
	}
	return classes, nil
}

func byName[T interface{ GetName() string }](objects []T) map[string]T {
	named := make(map[string]T, len(objects))
	for _, object := range objects {
		named[object.GetName()] = object
	}
	return named
}
