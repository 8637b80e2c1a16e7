apiVersion: v1
data:
  nodeLabelsForPV: |
    - kubernetes.io/hostname
  storageClassMap: |
    cache:
      hostDir: /mnt/local-storage/cache
      mountDir: /mnt/local-storage/cache
      volumeMode: Filesystem
    osds:
      hostDir: /mnt/local-storage/osds
      mountDir: /mnt/local-storage/osds
      volumeMode: Block
    tables:
      hostDir: /mnt/local-storage/tables
      mountDir: /mnt/local-storage/tables
      volumeMode: Block
    wal:
      fsType: xfs
      hostDir: /mnt/local-storage/wal
      mountDir: /mnt/local-storage/wal
      volumeMode: Filesystem
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 1c1a887ac531b3c0fa783035d76f149ba1177a8ebff6840fa1ff3ded92cd04e7
  labels:
    app: local-provisioner
    app.kubernetes.io/managed-by: lvrender
  name: local-provisioner
  namespace: openshift-local-storage
