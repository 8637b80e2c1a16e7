//go:build node

package node

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
)

// retaining is a class whose PVs keep their data when their claims go.
var retaining = storagev1.StorageClass{
	TypeMeta:          metav1.TypeMeta{APIVersion: "storage.k8s.io/v1", Kind: "StorageClass"},
	ObjectMeta:        metav1.ObjectMeta{Name: "kept"},
	Provisioner:       "kubernetes.io/no-provisioner",
	ReclaimPolicy:     new(corev1.PersistentVolumeReclaimRetain),
	VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
}

func (s *site) testRecycle(t *testing.T) {
	s.forgetDiscovery(t)
	pvs := s.provision(t, s.input(retaining, volume("db", block(retaining.Name, blankDisk, secondDisk))), blankDisk, secondDisk)
	reserved, erased := pvs[0], pvs[1]
	for _, pv := range pvs {
		s.bind(t, pv)
		s.writeTable(t, pv.Spec.Local.Path)
		s.Cluster.Kubectl(t, "", "delete", "pvc", pv.Name).Must(t)
		s.Cluster.Kubectl(t, "", "wait", "--for=jsonpath={.status.phase}=Released", "pv/"+pv.Name, "--timeout", machine.Patience.Limit.String()).Must(t)
		if said := s.plugin(t, "status").Stdout; !strings.Contains(said, "recycle --pv "+pv.Name) {
			t.Errorf("status does not give the command for %s:\n%s", pv.Name, said)
		}
	}
	recycle := func(pv *corev1.PersistentVolume, mode string) {
		t.Log(s.plugin(t, "recycle", "--pv", pv.Name, mode, "--yes", "--timeout", machine.Patience.Limit.String()).Must(t))
	}
	recycle(reserved, "--for=default/heir")
	recycle(erased, "--erase")
	if next := s.pvOn(t, secondDisk); next == nil || next.UID == erased.UID || next.Status.Phase != corev1.VolumeAvailable ||
		next.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRetain {
		t.Errorf("the erased disk must have a new PV that is Available, under Retain, and has %v", next)
	}
	if got := s.holds(t, secondDisk); got != "" || s.hasTable(t, secondDisk) {
		t.Errorf("the erased disk holds %q, or its data can be read", got)
	}

	// The heir must get the reserved PV, though the erased one is free and is the closer fit.
	if log := s.runPod(t, claim("heir", retaining.Name), "debugfs -R 'cat /table' /raw"); !strings.Contains(log, rows) || !s.hasTable(t, blankDisk) {
		t.Errorf("the reserved disk has lost its data, or the heir's pod did not find it:\n%s", log)
	}
	s.plugin(t, "status").Must(t)
}

// claim asks for any raw disk of a class.
func claim(name, class string) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: &class, VolumeMode: new(corev1.PersistentVolumeBlock), AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: *size(gib)}},
		},
	}
}

const tenant = `
apiVersion: v1
kind: Pod
metadata: {name: tenant}
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  containers:
  - name: tenant
    image: ` + machine.Image + `
    command: [bash, -ec, %q]
    volumeDevices: [{name: raw, devicePath: /raw}]
  volumes: [{name: raw, persistentVolumeClaim: {claimName: %s}}]
`

// runPod makes a claim, has a pod run a script with its disk as /raw, and returns the pod's log.
func (s *site) runPod(t *testing.T, c *corev1.PersistentVolumeClaim, script string) string {
	t.Helper()
	s.Cluster.Apply(t, documents(t, c)+"---"+fmt.Sprintf(tenant, script, c.Name))
	defer func() {
		s.Cluster.Kubectl(t, "", "delete", "pod", "tenant").Must(t)
		machine.Patience.Until(t, "the kubelet has let go of the disk", func() error { return s.Command(`test -z "$(losetup)"`).Run() })
	}()
	s.Cluster.Kubectl(t, "", "wait", "--for=jsonpath={.status.containerStatuses[0].state.terminated}", "pod/tenant", "--timeout", machine.Patience.Limit.String()).Must(t)
	return s.Cluster.Kubectl(t, "", "logs", "tenant").Must(t)
}
