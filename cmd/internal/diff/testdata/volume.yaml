apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0, worker-1]}
  storageClassDevices:
  - storageClassName: fast
    fsType: xfs
    devicePaths: [/dev/disk/by-id/a, /dev/disk/by-id/b]
