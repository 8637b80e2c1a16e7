//go:build argo || flux

package delivery

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// withGate adds the gate to the example's config.
func (r repository) withGate(t *testing.T) {
	t.Helper()
	r.edit(t, "storage/lvrender.yaml", "\nspec:\n", "\nspec:\n  gate: {image: registry.example.com/lvrender:v1}\n")
}

// passGate expects the gate to wait for a disk, during which held is called, and to open once that disk has its PV.
func (s site) passGate(t *testing.T, node, disk string, held func()) {
	t.Helper()
	look := s.gatePod(t)
	pace.Until(t, "the gate waits for "+disk, func() error {
		if err := look(); err == nil {
			t.Fatal("the gate has opened")
		} else if !strings.Contains(err.Error(), disk) {
			return err
		}
		return nil
	})
	held()
	s.addPV(t, node, disk)
	pace.Until(t, "the gate opens", look)
}

// gatePod waits for a new pod of the gate's Job, and stands in for its kubelet. The function that it returns
// runs the pod's command once, with the pod's account. It finishes the pod, or returns what the gate waits for.
func (s site) gatePod(t *testing.T) (look func() error) {
	t.Helper()
	var pod corev1.Pod
	controlplane.Eventually(t, "the gate has a new pod", func() error {
		pods, err := s.Client.CoreV1().Pods(s.namespace).List(t.Context(),
			metav1.ListOptions{LabelSelector: "app=local-storage-gate", FieldSelector: "status.phase=Pending"})
		if err != nil || len(pods.Items) == 0 {
			return errors.Join(err, errors.New("there is none"))
		}
		pod = pods.Items[0]
		return nil
	})
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, controlplane.WriteKubeconfig(s.AccountConfig(t, s.namespace, pod.Spec.ServiceAccountName), kubeconfig))
	container := pod.Spec.Containers[0]
	return func() error {
		cmd := exec.Command(filepath.Base(container.Command[0]), append(container.Args, "--timeout=0s")...)
		cmd.Env = []string{"KUBECONFIG=" + kubeconfig}
		if result := controlplane.Run(t, cmd); result.Code != 0 {
			return errors.New(result.Stdout + result.Stderr)
		}
		s.kubectl(t, "patch", "pod", pod.Name, "--subresource=status", "--type=merge", "-p", `{"status":{"phase":"Succeeded"}}`)
		return nil
	}
}

// addPV writes the PV that the diskmaker would make of a disk of the example's volume.
func (s site) addPV(t *testing.T, node, disk string) {
	t.Helper()
	s.Apply(t, fmt.Sprintf(`apiVersion: v1
kind: PersistentVolume
metadata:
  name: local-pv-%[2]s
  labels:
    kubernetes.io/hostname: %[1]s
    storage.openshift.com/owner-kind: LocalVolume
    storage.openshift.com/owner-name: %[4]s
    storage.openshift.com/owner-namespace: %[3]s
  annotations:
    pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[1]s
    storage.openshift.com/device-id: %[2]s
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  storageClassName: local-%[4]s
  local: {path: /mnt/local-storage/local-%[4]s/%[2]s, fsType: xfs}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[1]s]}]}]}}
`, node, disk, s.namespace, s.volume))
}
