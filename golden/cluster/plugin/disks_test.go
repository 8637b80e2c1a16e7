package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// disk is a disk of the stand-in diskmaker, with a by-id name, a kernel name and a by-path name.
type disk struct {
	node, id    string
	symlink     string
	wiped, dead bool
}

// pv returns the name of the disk's PV.
func (d *disk) pv() string { return "pv-" + d.node + "-" + d.id }

func (d *disk) paths() []string {
	return []string{byID + d.id, "/dev/sd" + d.id, "/dev/disk/by-path/slot-" + d.id}
}

// attach adds disks to a node, and returns the names that their PVs get.
func (s *site) attach(node string, ids ...string) (pvs []string) {
	s.diskmaker.mutex.Lock()
	defer s.diskmaker.mutex.Unlock()
	for _, id := range ids {
		d := &disk{node: node, id: id}
		s.diskmaker.disks, pvs = append(s.diskmaker.disks, d), append(pvs, d.pv())
	}
	return pvs
}

// withDisk reads or changes the disk of a PV.
func (s *site) withDisk(pv string, use func(*disk)) {
	s.diskmaker.mutex.Lock()
	defer s.diskmaker.mutex.Unlock()
	use(s.diskmaker.disks[slices.IndexFunc(s.diskmaker.disks, func(d *disk) bool { return d.pv() == pv })])
}

func (o *owner) classFor(d *disk) string {
	if filter := o.Spec.Inclusion; filter != nil && strings.HasPrefix(d.id, filter.Models[0]) {
		return o.Spec.Class
	}
	for _, entry := range o.Spec.Entries {
		if slices.ContainsFunc(d.paths(), func(path string) bool { return slices.Contains(entry.DevicePaths, path) }) {
			return entry.StorageClassName
		}
	}
	return ""
}

func (m *standInDiskmaker) provision(ctx context.Context, o *owner, node *corev1.Node, configured func(string) bool) error {
	for _, d := range m.disks {
		class := o.classFor(d)
		symlink := "/mnt/local-storage/" + class + "/" + d.id
		if o.DeletionTimestamp != nil || d.node != node.Name || d.dead || !configured(class) || d.symlink != "" && d.symlink != symlink {
			continue
		}
		if m.caches[o.Kind][d.pv()] != nil {
			continue
		}
		storageClass, err := m.site.Client.StorageV1().StorageClasses().Get(ctx, class, metav1.GetOptions{})
		if err != nil {
			return err
		}
		d.symlink = symlink
		host := node.Labels[corev1.LabelHostname]
		_, err = m.site.Client.CoreV1().PersistentVolumes().Create(ctx, &corev1.PersistentVolume{
			ObjectMeta: metav1.ObjectMeta{
				Name:        d.pv(),
				Labels:      map[string]string{ownerKind: o.Kind, ownerName: o.Name, ownerNamespace: o.Namespace, corev1.LabelHostname: host},
				Annotations: map[string]string{"pv.kubernetes.io/provisioned-by": "local-volume-provisioner-" + node.Name, "storage.openshift.com/device-name": "sd" + d.id},
				Finalizers:  []string{symlinkFinalizer},
			},
			Spec: corev1.PersistentVolumeSpec{
				Capacity:                      corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("100Gi")},
				AccessModes:                   []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				PersistentVolumeReclaimPolicy: *storageClass.ReclaimPolicy,
				PersistentVolumeSource:        corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: symlink}},
				StorageClassName:              class,
				VolumeMode:                    new(corev1.PersistentVolumeBlock),
				NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
					MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{host}}},
				}}}},
			},
		}, metav1.CreateOptions{})
		if err == nil {
			link := &object{Object: map[string]any{
				"apiVersion": storageGroup + "/v1", "kind": "LocalVolumeDeviceLink",
				"spec": map[string]any{"persistentVolumeName": d.pv(), "nodeName": node.Name, "policy": "None"},
			}}
			link.SetName(d.pv())
			link.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: o.APIVersion, Kind: o.Kind, Name: o.Name, UID: o.UID}})
			_, err = m.site.Dynamic.Resource(links).Namespace(o.Namespace).Create(ctx, link, metav1.CreateOptions{})
		}
		if err != nil && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	return nil
}

// state is what exists of a disk.
type state struct{ pv, link, symlink, data bool }

var (
	inService = state{pv: true, link: true, symlink: true, data: true}
	// after is what each mode leaves.
	after = map[string]state{"--erase": {}, "--keep-data": {data: true}, "--gone": {symlink: true, data: true}}
)

func (s *site) state(t *testing.T, pv string) (got state) {
	t.Helper()
	exists := func(_ any, err error) bool {
		if !apierrors.IsNotFound(err) {
			must(t, err)
		}
		return err == nil
	}
	got.pv = exists(s.Client.CoreV1().PersistentVolumes().Get(t.Context(), pv, metav1.GetOptions{}))
	got.link = exists(s.Dynamic.Resource(links).Namespace(s.name).Get(t.Context(), pv, metav1.GetOptions{}))
	s.withDisk(pv, func(d *disk) { got.symlink, got.data = d.symlink != "", !d.wiped })
	return got
}

// expectDisks lets the diskmaker have its say, and then checks the disks.
func (s *site) expectDisks(t *testing.T, want state, pvs ...string) {
	t.Helper()
	s.diskmaker.reconcileNow(t)
	s.diskmaker.reconcileNow(t)
	for _, pv := range pvs {
		if got := s.state(t, pv); got != want {
			t.Errorf("%s: %+v, want %+v", pv, got, want)
		}
	}
}

func (s *site) expectNoTempOwner(t *testing.T) {
	t.Helper()
	for _, o := range s.resources(t) {
		if strings.HasPrefix(o.GetName(), "retire-") {
			t.Errorf("%s/%s is left", o.GetKind(), o.GetName())
		}
	}
}

// expectHandedBack checks that a PV has its owner, and no trace of a retirement.
func (s *site) expectHandedBack(t *testing.T, name, owner string) {
	t.Helper()
	pv := s.pv(t, name)
	if got := pv.Labels[ownerKind] + "/" + pv.Labels[ownerName]; got != owner || pv.DeletionTimestamp != nil || strings.Contains(fmt.Sprint(pv.Annotations, pv.Spec.ClaimRef), "retir") {
		t.Errorf("%s is not as %s had it: %v", name, owner, pv)
	}
}
