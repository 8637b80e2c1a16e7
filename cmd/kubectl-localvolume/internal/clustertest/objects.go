package clustertest

import (
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/schemas"
)

// Site returns a namespace with a diskmaker that knows the class "fast", and is ready on each of the nodes.
// A node's hostname label is its name with ".example.com" added.
func Site(nodes ...string) string {
	documents := []string{
		"{apiVersion: v1, kind: Namespace, metadata: {name: " + schemas.DefaultNamespace + "}}",
		Manager(schemas.DefaultNamespace, ""),
		Namespaced("v1", "ConfigMap", schemas.ProvisionerConfig,
			`data: {storageClassMap: "fast: {hostDir: /mnt/local-storage/fast, mountDir: /mnt/local-storage/fast}"}`),
		`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: kubernetes.io/no-provisioner,
		  reclaimPolicy: Delete, volumeBindingMode: WaitForFirstConsumer}`,
	}
	for _, node := range nodes {
		documents = append(documents, Node(node), fmt.Sprintf(`{apiVersion: v1, kind: Pod,
		  metadata: {name: diskmaker-%s, namespace: %s, labels: {app: diskmaker-manager}},
		  spec: {nodeName: %[1]s}, status: {conditions: [{type: Ready, status: "True"}]}}`, node, schemas.DefaultNamespace))
	}
	return strings.Join(documents, "\n---\n")
}

// Node returns a node that is ready.
func Node(name string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {kubernetes.io/hostname: %[1]s.example.com}},
	  status: {conditions: [{type: Ready, status: "True"}]}}`, name)
}

// Manager returns a namespace's diskmaker DaemonSet, with more fields of its pod's spec.
func Manager(namespace, pod string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: diskmaker-manager, namespace: %s},
	  spec: {template: {spec: {containers: [{name: diskmaker-manager, image: "example.com/diskmaker:4.22"}], %s}}}}`, namespace, pod)
}

// Namespaced returns an object in the default namespace of local storage, with the fields that follow its metadata.
func Namespaced(apiVersion, kind, name, fields string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %s}, %s}", apiVersion, kind, name, schemas.DefaultNamespace, fields)
}

// Volume returns a LocalVolume for every node, with one entry of the class "fast" that has the fields.
func Volume(name, fields string) string {
	return Namespaced(schemas.StorageV1, schemas.VolumeKind, name, "spec: {storageClassDevices: [{storageClassName: fast, "+fields+"}]}")
}

// Set returns a LocalVolumeSet of the class "fast", with more fields of its spec.
func Set(name, fields string) string {
	return Namespaced(schemas.StorageGroup+"/v1alpha1", schemas.SetKind, name, "spec: {storageClassName: fast, "+fields+"}")
}

// Discovery returns a node's discovery result, with what Device returns.
func Discovery(node string, devices ...string) string {
	return Namespaced(schemas.StorageGroup+"/v1alpha1", "LocalVolumeDiscoveryResult", "discovery-result-"+node,
		fmt.Sprintf(`spec: {nodeName: %s}, status: {discoveredTimeStamp: "2026-01-01T00:00:00Z", discoveredDevices: [%s]}`, node, strings.Join(devices, ", ")))
}

// Device returns a blank SSD of 100Gi and the model Quick, under a kernel name and a by-id name. The pairs replace parts of its text.
func Device(kernelName, id string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(fmt.Sprintf(`{path: /dev/%s, deviceID: /dev/disk/by-id/%s, type: disk, size: 107374182400,
	  model: Quick, property: NonRotational, fstype: "", status: {state: Available}}`, kernelName, id))
}

// PV returns an Available PV of 100Gi that LocalVolume/db made. Its UID is uid-NAME, and its disk is /dev/disk/by-id/wwn-NAME.
func PV(name, node, kernelName string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: PersistentVolume
metadata:
  name: %s
  uid: uid-%[1]s
  finalizers: [storage.openshift.com/lso-symlink-deleter]
  labels:
    kubernetes.io/hostname: %[2]s.example.com
    storage.openshift.com/owner-kind: LocalVolume
    storage.openshift.com/owner-name: db
    storage.openshift.com/owner-namespace: %[4]s
  annotations:
    pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[2]s
    storage.openshift.com/device-name: %[3]s
spec:
  capacity: {storage: 100Gi}
  local: {path: /mnt/local-storage/fast/wwn-%[1]s}
  persistentVolumeReclaimPolicy: Delete
  storageClassName: fast
status: {phase: Available}`, name, node, kernelName, schemas.DefaultNamespace)
}
