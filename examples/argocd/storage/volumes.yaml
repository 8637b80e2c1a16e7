apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: postgres
  namespace: openshift-local-storage
  annotations:
    # Removing or renaming a volume strands its PVs, so Argo CD asks first.
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values: [db-0, db-1]
  storageClassDevices:
  - storageClassName: local-postgres
    volumeMode: Filesystem
    fsType: xfs
    devicePaths:
    - /dev/disk/by-id/nvme-eui.0025388b91c0a001 # db-0
    - /dev/disk/by-id/nvme-eui.0025388b91c0a002 # db-1
