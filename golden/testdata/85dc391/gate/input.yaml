# The gate waits for the volume and the set, in the later of their waves.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  crds: false
  imagePullSecrets: [{name: mirror}]
  gate:
    image: registry.example.com/lvrender:v1
    minPerNode: 2
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: db
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1, worker-0]}
  storageClassDevices:
  - storageClassName: db
    devicePaths: [/dev/disk/by-id/wwn-0x2, /dev/disk/by-id/wwn-0x1, /dev/disk/by-id/wwn-0x4, /dev/disk/by-id/wwn-0x3]
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: osds
  annotations: {argocd.argoproj.io/sync-wave: "2"}
spec:
  storageClassName: osds
  volumeMode: Block
  maxDeviceCount: 4
  deviceInclusionSpec: {minSize: 500Gi}
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [ceph-0]}
  tolerations:
  - {key: example.com/ceph, value: "true", effect: NoSchedule}
