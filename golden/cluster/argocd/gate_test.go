//go:build argo

package argocd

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

const atTheGate = "waiting for healthy state of batch/Job/local-storage-gate"

// consumer stands for a database in a later wave. It tells which revision has reached it.
const consumer = `apiVersion: v1
kind: ConfigMap
metadata: {name: consumer, namespace: ` + namespace + `, annotations: {argocd.argoproj.io/sync-wave: "1"}}
data: {revision: first}
`

func testGate(t *testing.T, a *argoCD) {
	r, s := a.newRepository(t, "gate", "argocd"), a.newSite(t, "gate", "job-controller")
	s.AddNodes(t, controlplane.Node("db-0", nil), controlplane.Node("db-1", nil))
	s.RunKubelet(t)
	r.edit(t, "storage/lvrender.yaml", "\nspec:\n", "\nspec:\n  gate: {image: registry.example.com/lvrender:v1}\n")
	r.edit(t, "storage/kustomization.yaml", "resources:\n", "resources:\n- consumer.yaml\n")
	r.write(t, "storage/consumer.yaml", consumer)
	commit := r.publish(t)
	app := a.deploy(t, r, "gate", "gate")
	// passes expects the sync to wait, with the consumer at one revision, until a disk has its PV.
	passes := func(t *testing.T, node, disk, before, after string) {
		app.awaitWaiting(t, atTheGate)
		look := s.gatePod(t)
		pace.Until(t, "the gate waits for "+disk, func() error {
			if err := look(); err == nil {
				t.Fatal("the gate has opened")
			} else if !strings.Contains(err.Error(), disk) {
				return err
			}
			return nil
		})
		s.expect(t, "configmap/consumer", "{.data.revision}", before)
		s.addPV(t, node, disk)
		pace.Until(t, "the gate opens", look)
		app.awaitSynced(t, commit)
		s.expect(t, "configmap/consumer", "{.data.revision}", after)
	}

	step(t, "it holds a later wave until each disk has its PV", func(t *testing.T) {
		s.addPV(t, "db-0", "nvme-eui.0025388b91c0a001")
		passes(t, "db-1", "nvme-eui.0025388b91c0a002", "", "first")
	})
	step(t, "it runs again for a new disk", func(t *testing.T) {
		r.addDisk(t, "wwn-new")
		r.edit(t, "storage/consumer.yaml", "first", "second")
		commit = r.publish(t)
		passes(t, "db-0", "wwn-new", "first", "second")
	})
	step(t, "a renamed Application takes it over", func(t *testing.T) {
		unchanged := s.watch(t, r, "rendered", "uid")
		a.kubectl(t, "delete", "application", app.name)
		// adopt does not know the user's own objects.
		s.kubectl(t, "annotate", "configmap/consumer", "argocd.argoproj.io/tracking-id-")
		s.takeOver(t, a.deploy(t, r, "gate-renamed", "gate"), commit)
		unchanged(t)
	})
}

// gatePod waits for a new pod of the gate's Job, and stands in for its kubelet. The function that it returns
// runs the pod's command once, with the pod's account. It finishes the pod, or returns what the gate waits for.
func (s site) gatePod(t *testing.T) (look func() error) {
	t.Helper()
	var pod corev1.Pod
	controlplane.Eventually(t, "the gate has a new pod", func() error {
		pods, err := s.Client.CoreV1().Pods(namespace).List(t.Context(),
			metav1.ListOptions{LabelSelector: "app=local-storage-gate", FieldSelector: "status.phase=Pending"})
		if err != nil || len(pods.Items) == 0 {
			return errors.Join(err, errors.New("there is none"))
		}
		pod = pods.Items[0]
		return nil
	})
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, controlplane.WriteKubeconfig(s.AccountConfig(t, namespace, pod.Spec.ServiceAccountName), kubeconfig))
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
    storage.openshift.com/owner-name: postgres
    storage.openshift.com/owner-namespace: %[3]s
  annotations:
    pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[1]s
    storage.openshift.com/device-id: %[2]s
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  storageClassName: local-postgres
  local: {path: /mnt/local-storage/local-postgres/%[2]s, fsType: xfs}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[1]s]}]}]}}
`, node, disk, namespace))
}
