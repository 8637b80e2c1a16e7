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
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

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

// Hardware returns the Nodes, the diskmakers' PVs of every namespace, and this namespace's device links and discovery results.
func Hardware(ctx context.Context, c *cluster.Client) (text string, warnings []string, err error) {
	s, err := c.ReadHardware(ctx)
	if err != nil {
		return "", nil, err
	}
	results, err := c.List(ctx, cluster.DiscoveryResults, metav1.ListOptions{})
	if err != nil {
		return "", nil, err
	}
	if len(s.Nodes) == 0 {
		return "", nil, fmt.Errorf("%s has no Node, so there is no hardware to print", c.Server)
	}
	var items, links []item
	for _, name := range slices.Sorted(maps.Keys(s.Nodes)) {
		items = append(items, node(s.Nodes[name]))
	}
	for _, d := range s.Disks {
		if items = append(items, pv(d)); s.Links[d.Name] != nil {
			links = append(links, link(*s.Links[d.Name]))
		}
	}
	items = append(items, links...)
	for _, result := range results {
		items = append(items, discovery(result))
	}
	if len(results) == 0 {
		warnings = append(warnings, "namespace "+c.Namespace+" has no discovery result, so this tells only of disks that have a PV; "+
			"add a LocalVolumeDiscovery, or save each node's lsblk -J -O -b beside this file")
	}
	// The kind of a List comes last, so a reader can tell a file that is cut off.
	data, err := yaml.Marshal(struct {
		metav1.TypeMeta `json:",inline"`
		Items           []item `json:"items"`
	}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, items})
	return string(data), warnings, err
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

func pv(d *cluster.Disk) item {
	spec := corev1.PersistentVolumeSpec{
		Capacity: d.Spec.Capacity, PersistentVolumeSource: corev1.PersistentVolumeSource{Local: d.Spec.Local},
		PersistentVolumeReclaimPolicy: d.Spec.PersistentVolumeReclaimPolicy, StorageClassName: d.Spec.StorageClassName, VolumeMode: d.Spec.VolumeMode,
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

func link(l cluster.Link) item {
	l.Status.ValidLinkTargets = slices.Sorted(slices.Values(l.Status.ValidLinkTargets))
	return item{
		TypeMeta: metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: cluster.Links.Name},
		Metadata: metav1.ObjectMeta{Name: l.Name, Namespace: l.Namespace}, Status: l.Status,
	}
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
