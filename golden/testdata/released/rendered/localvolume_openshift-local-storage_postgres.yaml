apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "3"
  labels:
    team: db
  name: postgres
  namespace: openshift-local-storage
spec:
  logLevel: Normal
  managementState: Managed
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-0
        - worker-1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/wwn-0x4
    storageClassName: tables
    volumeMode: Block
  - devicePaths:
    - /dev/disk/by-id/wwn-0x1
    - /dev/disk/by-id/wwn-0x2
    - /dev/disk/by-id/wwn-0x3
    fsType: xfs
    storageClassName: wal
    volumeMode: Filesystem
  tolerations:
  - effect: NoSchedule
    key: storage
    operator: Equal
    value: "true"
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 60
