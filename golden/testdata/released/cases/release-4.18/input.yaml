# Before 4.22 the proxy has no TLS flags, and there are no device link alerts.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  release: "4.18"
  monitoring: true
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: logs
spec:
  storageClassDevices:
  - storageClassName: logs
    devicePaths: [/dev/disk/by-id/wwn-0x1]
