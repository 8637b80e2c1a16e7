# A retired volume is left out, but its class, nodes and tolerations stay.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: old
  annotations: {lvrender.dev/retire: "true"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  tolerations:
  - {key: storage, value: "true", effect: NoSchedule}
  storageClassDevices:
  - storageClassName: old
    devicePaths: [/dev/disk/by-id/wwn-0x1]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: new
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  storageClassDevices:
  - storageClassName: new
    devicePaths: [/dev/disk/by-id/wwn-0x2]
