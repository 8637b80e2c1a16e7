//go:build node

package node

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

const namespace = schemas.DefaultNamespace

// site is the machine with one diskmaker process, which serves every test. A
// set takes only disks that the process has known for a minute, so a restart
// would cost each of them that minute.
type site struct {
	*machine.Machine
	release string
	// devices are the machine's block devices, as every test finds them.
	devices []blockDevice
	// synced are the volumes and sets in the cluster.
	synced []*unstructured.Unstructured
	// progress is a file with the diskmaker's log lines about its passes and its new PVs.
	progress string
	// container is the diskmaker's, whose lines those are.
	container string
	// homes has, for each PV that a test has filled, a path that follows its data wherever the disk goes.
	homes map[types.UID]string
	// aged says that the diskmaker has known every device for that minute.
	aged bool
}

func newSite(t *testing.T, m *machine.Machine) *site {
	t.Helper()
	s := &site{Machine: m, release: release(t), progress: filepath.Join(t.TempDir(), "progress"), homes: map[types.UID]string{}}
	s.devices = s.survey(t)
	s.saveHeads(t)

	first := s.input(volume("first", block("first", virtioDisk)))
	first.config.Spec.CRDs = nil
	s.sync(t, first)
	s.followLog(t)
	s.settle(t)
	s.reset(t)
	return s
}

// release is the OpenShift release that the diskmaker is of. The releases before
// 4.22 choose disks alike, as do those after, so a guess at the side will do.
func release(t *testing.T) string {
	t.Helper()
	if given := os.Getenv("LVRENDER_DISKMAKER_RELEASE"); given != "" {
		return given
	}
	dir, err := machine.Diskmaker()
	must(t, err)
	program, err := os.ReadFile(filepath.Join(dir, "diskmaker"))
	must(t, err)
	if bytes.Contains(program, []byte("deviceExclusionSpec")) {
		return "4.22"
	}
	return "4.18"
}

// sync renders an input and applies it. It prunes the volumes and sets that have
// gone, first, so that they take no part in what follows.
func (s *site) sync(t *testing.T, in input) {
	t.Helper()
	s.apply(t, controlplane.Render(t, in.yaml(t)))
}

func (s *site) apply(t *testing.T, manifests string) {
	t.Helper()
	wanted := slices.DeleteFunc(controlplane.Objects(t, manifests), func(o *unstructured.Unstructured) bool {
		return o.GetKind() != schemas.VolumeKind && o.GetKind() != schemas.SetKind
	})
	gone := slices.DeleteFunc(s.synced, func(old *unstructured.Unstructured) bool {
		return slices.ContainsFunc(wanted, func(o *unstructured.Unstructured) bool {
			return o.GetKind() == old.GetKind() && o.GetName() == old.GetName()
		})
	})
	for _, object := range gone {
		must(t, s.Cluster.Resource(t, object).Delete(t.Context(), object.GetName(), metav1.DeleteOptions{}))
	}
	s.synced = wanted
	if len(gone) > 0 {
		s.drain(t)
	}
	s.Cluster.Apply(t, manifests)
}

// reset returns to a cluster with no volume, set, PV or claim, and a node with its first contents.
func (s *site) reset(t *testing.T) {
	t.Helper()
	s.apply(t, "")
	volumes := s.Cluster.Client.CoreV1().PersistentVolumes()
	all, err := volumes.List(t.Context(), metav1.ListOptions{})
	must(t, err)
	must(t, s.Cluster.Client.CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault).DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}))
	for _, pv := range all.Items {
		must(t, volumes.Delete(t.Context(), pv.Name, metav1.DeleteOptions{}))
		// No diskmaker frees a PV whose owner has gone.
		_, err := volumes.Patch(t.Context(), pv.Name, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
		if !apierrors.IsNotFound(err) {
			must(t, err)
		}
	}
	clear(s.homes)
	must(t, s.storage("v1", "localvolumedevicelinks").DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}))
	s.Shell(t, "rm -rf /mnt/local-storage/*")
	s.restoreHeads(t)
}

// storage is the client for one of the diskmaker's kinds.
func (s *site) storage(version, resource string) dynamic.ResourceInterface {
	return s.Cluster.Dynamic.Resource(schema.GroupVersionResource{Group: schemas.StorageGroup, Version: version, Resource: resource}).Namespace(namespace)
}

// pvs returns those that the diskmaker has made.
func (s *site) pvs(t *testing.T) []corev1.PersistentVolume {
	t.Helper()
	list, err := s.Cluster.Client.CoreV1().PersistentVolumes().List(t.Context(), metav1.ListOptions{LabelSelector: ownerKind})
	must(t, err)
	return list.Items
}

// pvOn returns the PV whose symlink is named after a by-id path, or nil.
func (s *site) pvOn(t *testing.T, path string) *corev1.PersistentVolume {
	t.Helper()
	for _, pv := range s.pvs(t) {
		if filepath.Base(pv.Spec.Local.Path) == filepath.Base(path) {
			return &pv
		}
	}
	return nil
}

// provision syncs an input and returns the PVs that these paths must get.
func (s *site) provision(t *testing.T, in input, paths ...string) []*corev1.PersistentVolume {
	t.Helper()
	s.sync(t, in)
	s.settle(t)
	var pvs []*corev1.PersistentVolume
	for _, path := range paths {
		pv := s.pvOn(t, path)
		if pv == nil {
			t.Fatalf("%s has no PV\n%s", path, s.log(t, schemas.ManagerDaemonSet))
		}
		pvs = append(pvs, pv)
	}
	return pvs
}

// plugin runs kubectl-localvolume.
func (s *site) plugin(t *testing.T, args ...string) controlplane.Result {
	t.Helper()
	return controlplane.Run(t, s.Cluster.Command(controlplane.Build(t, "cmd/kubectl-localvolume"), args...))
}

// log returns the end of the logs of the pods whose names start so.
func (s *site) log(t *testing.T, pod string) string {
	t.Helper()
	return s.Shell(t, `shopt -s nullglob; tail -qn 60 /dev/null /var/log/pods/*_"$1"*/*/*.log`, pod)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
