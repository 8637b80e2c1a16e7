apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  crds: false
  policy:
    name: site-storage
    namespace: policies
    annotations:
      ran.openshift.io/ztp-deploy-wave: "10"
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: db
spec:
  storageClassDevices:
  - storageClassName: db
    devicePaths:
    - /dev/disk/by-id/wwn-0x5000c500a1b2c3d4
    - /dev/disk/by-id/wwn-0x5000c500a1b2c3d5
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: runbook
data:
  summary: "{{hub .ManagedClusterName hub}} is text here"
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: site
  namespace: policies
spec:
  clusterSets:
  - edge
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: arrays
spec:
  storageClassName: arrays
  deviceInclusionSpec: {deviceTypes: [raid1]}
