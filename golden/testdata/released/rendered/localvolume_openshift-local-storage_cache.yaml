apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
  name: cache
  namespace: openshift-local-storage
spec:
  logLevel: Normal
  managementState: Managed
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/ceph
        operator: In
        values:
        - ""
      - key: topology.kubernetes.io/zone
        operator: NotIn
        values:
        - a
        - b
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-2
    - matchFields:
      - key: metadata.name
        operator: In
        values:
        - edge-0
    - matchFields:
      - key: metadata.name
        operator: In
        values:
        - edge-1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/wwn-0x5
    storageClassName: cache
    volumeMode: Filesystem
