# n1 has a dead disk, and a reboot has renamed another. n3 is new. On n4 an upgrade has renamed a link.
{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}}
---
{apiVersion: v1, kind: Node, metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}}
---
{apiVersion: v1, kind: Node, metadata: {name: n3, labels: {kubernetes.io/hostname: n3}}}
---
{apiVersion: v1, kind: Node, metadata: {name: n4, labels: {kubernetes.io/hostname: n4}}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: dead
  labels: {kubernetes.io/hostname: n1, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: db, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n1, storage.openshift.com/device-id: wwn-0x5000c500d0000011, storage.openshift.com/device-name: sdd}
spec:
  capacity: {storage: 900Gi}
  storageClassName: db
  volumeMode: Block
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/local-storage/db/wwn-0x5000c500d0000011}
  claimRef: {namespace: shop, name: data-dead}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: moved
  labels: {kubernetes.io/hostname: n1, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: db, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n1, storage.openshift.com/device-id: wwn-0x5000c500d0000012, storage.openshift.com/device-name: sdc}
spec:
  capacity: {storage: 900Gi}
  storageClassName: db
  volumeMode: Block
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/local-storage/db/wwn-0x5000c500d0000012}
  claimRef: {namespace: shop, name: data-moved}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: sound
  labels: {kubernetes.io/hostname: n2, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: db, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n2, storage.openshift.com/device-id: wwn-0x5000c500d0000021, storage.openshift.com/device-name: sdb}
spec:
  capacity: {storage: 900Gi}
  storageClassName: db
  volumeMode: Block
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/local-storage/db/wwn-0x5000c500d0000021}
  claimRef: {namespace: shop, name: data-sound}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: gone
  labels: {kubernetes.io/hostname: n3, storage.openshift.com/owner-kind: LocalVolumeSet, storage.openshift.com/owner-name: bulk, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n3, storage.openshift.com/device-id: wwn-0x5000c500d0000039, storage.openshift.com/device-name: sdd}
spec:
  capacity: {storage: 900Gi}
  storageClassName: bulk
  volumeMode: Block
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/local-storage/bulk/wwn-0x5000c500d0000039}
  claimRef: {namespace: shop, name: data-gone}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: renamed
  labels: {kubernetes.io/hostname: n4, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: fast, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-n4, storage.openshift.com/device-id: nvme-FAST__S1000, storage.openshift.com/device-name: nvme0n1}
spec:
  capacity: {storage: 900Gi}
  storageClassName: fast
  volumeMode: Block
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/local-storage/fast/nvme-FAST__S1000}
  claimRef: {namespace: shop, name: data-renamed}
status: {phase: Bound}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolumeDeviceLink
metadata: {name: renamed, namespace: openshift-local-storage}
spec: {nodeName: n4, persistentVolumeName: renamed}
status:
  currentLinkTarget: /dev/disk/by-id/nvme-FAST__S1000
  validLinkTargets: [/dev/disk/by-id/nvme-FAST_S1000, /dev/disk/by-id/nvme-FAST_S1000_1]
