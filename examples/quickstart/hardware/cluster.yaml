# An invented cluster, in the form that "kubectl localvolume hardware" prints.
# Replace this directory with your own: "lvrender explain hardware" says how.
apiVersion: v1
kind: Node
metadata:
  name: worker-0
  labels: {kubernetes.io/hostname: "worker-0"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {kubernetes.io/hostname: "worker-1"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: local-pv-5028fc8
  labels:
    kubernetes.io/hostname: worker-0
    storage.openshift.com/owner-kind: LocalVolume
    storage.openshift.com/owner-name: databases
    storage.openshift.com/owner-namespace: openshift-local-storage
  annotations:
    pv.kubernetes.io/provisioned-by: local-volume-provisioner-worker-0
    storage.openshift.com/device-id: wwn-0x5000c500a1b2c3d4
    storage.openshift.com/device-name: sdb
spec:
  capacity: {storage: 960Gi}
  storageClassName: local-db
  persistentVolumeReclaimPolicy: Delete
  local: {path: /mnt/local-storage/local-db/wwn-0x5000c500a1b2c3d4}
  claimRef: {namespace: shop, name: orders}
status: {phase: Bound}
