apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: db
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
    - /dev/disk/by-id/wwn-0x1
    - /dev/disk/by-id/wwn-0x2
    - /dev/disk/by-id/wwn-0x3
    - /dev/disk/by-id/wwn-0x4
    storageClassName: db
    volumeMode: Filesystem
