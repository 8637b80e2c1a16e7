apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
  name: data
  namespace: openshift-local-storage
spec:
  logLevel: Normal
  managementState: Managed
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/hardware
        operator: In
        values:
        - storage-v1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-path/pci-0000:3b:00.0-nvme-1
    - /dev/disk/by-path/pci-0000:3c:00.0-nvme-1
    fsType: xfs
    storageClassName: local-data
    volumeMode: Filesystem
