apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: data
  namespace: openshift-local-storage
  annotations:
    # Removing or renaming a volume strands its PVs, so Argo CD asks first.
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/hardware
        operator: In
        values: [storage-v1]
  storageClassDevices:
  - storageClassName: local-data
    volumeMode: Filesystem
    fsType: xfs
    # A slot, not a disk: every node with the label must have its data disk here.
    devicePaths:
    - /dev/disk/by-path/pci-0000:3b:00.0-nvme-1
