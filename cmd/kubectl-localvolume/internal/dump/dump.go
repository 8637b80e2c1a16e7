// Package dump prints what a cluster knows of its nodes and disks, in a form that can be committed.
package dump

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
func Hardware(ctx context.Context, c *cluster.Client) (text string, warnings []string, err error) {
	nodes, nodesErr := cluster.ListAs[corev1.Node](ctx, c, cluster.Nodes, metav1.ListOptions{})
	pvs, pvsErr := cluster.ListAs[corev1.PersistentVolume](ctx, c, cluster.PVs, metav1.ListOptions{})
	links, linksErr := cluster.ListAs[deviceLink](ctx, c, cluster.Links, metav1.ListOptions{})
	results, resultsErr := c.List(ctx, cluster.DiscoveryResults, metav1.ListOptions{})
	if err := cmp.Or(nodesErr, pvsErr, linksErr, resultsErr); err != nil {
		return "", nil, err
	}
	if len(nodes) == 0 {
		return "", nil, fmt.Errorf("%s has no Node, so there is no hardware to print", c.Server)
	}
	var items []item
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
		items = append(items, item{l.TypeMeta, metav1.ObjectMeta{Name: l.Metadata.Name, Namespace: l.Metadata.Namespace}, l.Spec, l.Status})
	}
	for _, result := range results {
		items = append(items, discovery(result))
	}
	if len(results) == 0 {
		warnings = append(warnings, undiscovered(c))
	}
	// The kind of a List comes last, so a reader can tell a file that is cut off.
	data, err := yaml.Marshal(struct {
		metav1.TypeMeta `json:",inline"`
		Items           []item `json:"items"`
	}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, items})
	return string(data), warnings, err
}

// undiscovered is the warning that nothing in the cluster tells of the nodes' disks.
func undiscovered(c *cluster.Client) string {
	return "namespace " + c.Namespace + " has no discovery result, so this tells only of disks that have a PV; collect the others with --dir"
}

// node keeps every label, since a selector may ask for any.
func node(n *corev1.Node) item {
	trimmed := item{TypeMeta: n.TypeMeta, Metadata: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}
	var taints []corev1.Taint
	for _, taint := range n.Spec.Taints {
		taint.TimeAdded = nil
		taints = append(taints, taint)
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
	switch host := all.HostPath; {
	case host != nil && (strings.HasPrefix(host.Path, "/dev/") || host.Type != nil && *host.Type == corev1.HostPathBlockDev):
		kept.HostPath = host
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

// deviceLink is the fields of a LocalVolumeDeviceLink that tell its PV, its node and its disk's names.
type deviceLink struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            struct {
		NodeName             string `json:"nodeName,omitempty"`
		PersistentVolumeName string `json:"persistentVolumeName,omitempty"`
	} `json:"spec"`
	Status struct {
		CurrentLinkTarget string   `json:"currentLinkTarget"`
		ValidLinkTargets  []string `json:"validLinkTargets"`
	} `json:"status"`
}

// discovery keeps the devices in their order, which decides who wins under a maxDeviceCount.
// It drops the timestamp, which moves whenever the pod restarts.
func discovery(result *cluster.Object) item {
	trimmed := item{
		TypeMeta: metav1.TypeMeta{APIVersion: result.GetAPIVersion(), Kind: result.GetKind()},
		Metadata: metav1.ObjectMeta{Name: result.GetName(), Namespace: result.GetNamespace()}, Spec: result.Object["spec"],
	}
	if devices, _, _ := unstructured.NestedSlice(result.Object, "status", "discoveredDevices"); len(devices) > 0 {
		trimmed.Status = struct {
			Devices []any `json:"discoveredDevices"`
		}{devices}
	}
	return trimmed
}
