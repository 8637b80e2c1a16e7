// Package dump prints what a cluster knows of its nodes and disks, in a form that can be committed.
package dump

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// item is an object with only the fields that tell of hardware. None of them changes by itself, as a version or a time does.
type item struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            any               `json:"spec,omitempty"`
	Status          any               `json:"status,omitempty"`
}

// Hardware returns the Nodes, every PV that bears on their disks, and this namespace's device links and discovery results.
// alone is whether nothing else will tell of the nodes' disks.
func Hardware(ctx context.Context, c *cluster.Client, alone bool) (text string, warnings []string, err error) {
	r := c.Reader(ctx)
	nodes := cluster.ListAs[corev1.Node](r, cluster.Nodes, cluster.All)
	pvs := cluster.ListAs[corev1.PersistentVolume](r, cluster.PVs, cluster.All)
	links := cluster.ListAs[hardware.SavedLink](r, cluster.Links, cluster.All)
	results := cluster.ListAs[discoveryResult](r, cluster.DiscoveryResults, cluster.All)
	if r.Err != nil {
		return "", nil, r.Err
	}
	if len(nodes) == 0 {
		return "", nil, fmt.Errorf("%s has no Node, so there is no hardware to print", c.Server)
	}
	var items []any
	for _, n := range nodes {
		items = append(items, node(n))
	}
	// Only an event tells of a missing symlink, as on a node that was reinstalled.
	unlinked := map[string]bool{}
	if snapshot, err := c.Read(ctx); err != nil {
		warnings = append(warnings, "this does not tell of PVs whose symlinks are missing: "+err.Error())
	} else {
		for _, d := range snapshot.Disks {
			unlinked[d.Name] = d.Unlinked
		}
	}
	for _, volume := range pvs {
		if source := diskSource(volume.Spec.PersistentVolumeSource); source != (corev1.PersistentVolumeSource{}) {
			saved := pv(volume, source)
			if unlinked[volume.Name] {
				metav1.SetMetaDataAnnotation(&saved.Metadata, hardware.UnlinkedAnnotation, "true")
			}
			items = append(items, saved)
		}
	}
	for _, l := range links {
		slices.Sort(l.Status.ValidLinkTargets)
		items = append(items, l)
	}
	for _, result := range results {
		items = append(items, result)
	}
	if len(results) == 0 && alone {
		warnings = append(warnings, "namespace "+c.Namespace+" has no discovery result, so this tells only of disks that have a PV; collect the others with --dir")
	}
	// The kind of a List comes last, so a reader can tell a file that is cut off.
	data, err := yaml.Marshal(struct {
		metav1.TypeMeta `json:",inline"`
		Items           []any `json:"items"`
	}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, items})
	return string(data), warnings, err
}

// node keeps every label, since a selector may ask for any.
func node(n *corev1.Node) item {
	trimmed := item{TypeMeta: n.TypeMeta, Metadata: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}
	taints := n.Spec.Taints
	for i := range taints {
		taints[i].TimeAdded = nil
	}
	slices.SortFunc(taints, func(a, b corev1.Taint) int { return strings.Compare(a.ToString(), b.ToString()) })
	if len(taints) > 0 {
		trimmed.Spec = corev1.NodeSpec{Taints: taints}
	}
	return trimmed
}

// diskSource keeps what can tell a device of a node. It is empty for storage that is none, such as NFS.
func diskSource(all corev1.PersistentVolumeSource) corev1.PersistentVolumeSource {
	kept := corev1.PersistentVolumeSource{Local: all.Local, FC: all.FC, AWSElasticBlockStore: all.AWSElasticBlockStore, GCEPersistentDisk: all.GCEPersistentDisk}
	switch {
	case hardware.IsLocal(all):
		kept.HostPath = all.HostPath
	case all.ISCSI != nil:
		kept.ISCSI = &corev1.ISCSIPersistentVolumeSource{IQN: all.ISCSI.IQN, Lun: all.ISCSI.Lun}
	case all.Cinder != nil:
		kept.Cinder = &corev1.CinderPersistentVolumeSource{VolumeID: all.Cinder.VolumeID}
	case all.CSI != nil:
		kept.CSI = &corev1.CSIPersistentVolumeSource{Driver: all.CSI.Driver, VolumeHandle: all.CSI.VolumeHandle, VolumeAttributes: all.CSI.VolumeAttributes}
		maps.DeleteFunc(kept.CSI.VolumeAttributes, func(key, _ string) bool { return !hardware.DeviceAttribute().MatchString(key) })
	}
	return kept
}

func pv(d *corev1.PersistentVolume, source corev1.PersistentVolumeSource) item {
	spec := corev1.PersistentVolumeSpec{
		Capacity: d.Spec.Capacity, PersistentVolumeSource: source,
		PersistentVolumeReclaimPolicy: d.Spec.PersistentVolumeReclaimPolicy, StorageClassName: d.Spec.StorageClassName, VolumeMode: d.Spec.VolumeMode,
	}
	// The labels of a diskmaker's PV tell its node.
	if _, owned := d.Labels[schemas.OwnerKindLabel]; !owned {
		spec.NodeAffinity = d.Spec.NodeAffinity
	}
	if claim := d.Spec.ClaimRef; claim != nil {
		spec.ClaimRef = &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name}
	}
	return item{
		TypeMeta: d.TypeMeta,
		Metadata: metav1.ObjectMeta{Name: d.Name, Labels: diskmakerKeys(d.Labels), Annotations: diskmakerKeys(d.Annotations)},
		Spec:     spec, Status: corev1.PersistentVolumeStatus{Phase: d.Status.Phase},
	}
}

// diskmakerKeys returns the labels or annotations that the diskmaker wrote.
func diskmakerKeys(entries map[string]string) map[string]string {
	entries = maps.Clone(entries)
	maps.DeleteFunc(entries, func(key, _ string) bool {
		return !strings.HasPrefix(key, "storage.openshift.com/") && key != corev1.LabelHostname && key != schemas.ProvisionerAnnotation
	})
	return entries
}

// discoveryResult keeps the devices in their order, which decides who wins under a maxDeviceCount.
// It drops the timestamp, which moves whenever the pod restarts.
type discoveryResult struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        hardware.Name `json:"metadata"`
	Spec            any           `json:"spec,omitempty"`
	Status          struct {
		Devices []any `json:"discoveredDevices,omitempty"`
	} `json:"status,omitzero"`
}
