apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: data
  namespace: openshift-local-storage
spec:
  # The site has one node, so the volume needs no nodeSelector.
  storageClassDevices:
  - storageClassName: local-data
    volumeMode: Filesystem
    fsType: xfs
    devicePaths:
    - /dev/disk/by-id/wwn-0x5000c500a1b2c3d4
