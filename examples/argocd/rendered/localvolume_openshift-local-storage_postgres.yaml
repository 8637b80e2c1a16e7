apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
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
        - db-0
        - db-1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/nvme-eui.0025388b91c0a001
    - /dev/disk/by-id/nvme-eui.0025388b91c0a002
    fsType: xfs
    storageClassName: local-postgres
    volumeMode: Filesystem
