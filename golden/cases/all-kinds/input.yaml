# Each kind, with monitoring, sync waves, repeats to merge and selectors to reduce.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  monitoring: true
  ignore:
  - {rule: set-takes-formatted, name: osds, reason: The SAN presents only new LUNs to these nodes.}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: postgres
  labels: {team: db}
  annotations: {argocd.argoproj.io/sync-wave: "3"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1, worker-0]}
  tolerations:
  - {key: storage, value: "true", effect: NoSchedule}
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  storageClassDevices:
  - storageClassName: wal
    fsType: xfs
    devicePaths: [/dev/disk/by-id/wwn-0x2, /dev/disk/by-id/wwn-0x1, /dev/disk/by-id/wwn-0x2]
  - storageClassName: tables
    volumeMode: Block
    devicePaths: [/dev/disk/by-id/wwn-0x4]
  - storageClassName: wal
    fsType: xfs
    devicePaths: [/dev/disk/by-id/wwn-0x3]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: cache
  annotations: {argocd.argoproj.io/sync-wave: "2"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchFields:
      - {key: metadata.name, operator: In, values: [edge-1]}
    - matchFields:
      - {key: metadata.name, operator: In, values: [edge-0]}
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-2]}
    - matchExpressions:
      - {key: example.com/ceph, operator: In, values: [""]}
      - {key: topology.kubernetes.io/zone, operator: NotIn, values: [b, a]}
  storageClassDevices:
  - storageClassName: cache
    devicePaths: [/dev/disk/by-id/wwn-0x5]
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: osds
  annotations: {argocd.argoproj.io/sync-wave: "2"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: example.com/ceph, operator: Exists}
  tolerations:
  - {key: storage, value: "true", effect: NoSchedule}
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 600}
  storageClassName: osds
  volumeMode: Block
  maxDeviceCount: 12
  deviceInclusionSpec:
    deviceTypes: [mpath, Part]
    deviceMechanicalProperties: [NonRotational]
    maxSize: 1.5Ti
    vendors: [SEAGATE, ATA]
  deviceExclusionSpec:
    deviceNameFilter: [rbd*, nbd*]
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  name: auto-discover-devices
  annotations: {argocd.argoproj.io/sync-wave: "4"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1, worker-0]}
  tolerations:
  - {key: storage, value: "true", effect: NoSchedule}
