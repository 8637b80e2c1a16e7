# Alerts on left disks cover db.fast, logs and bulk. Two resources share the class shared on one node, and old is retired.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  platform: kubernetes
  imagePullSecrets: [{name: redhat-registry}]
  release: "4.23"
  crds: false
  monitoring: true
  monitoringLabels: {release: kube-prometheus-stack, tier: "1"}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: a}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]]}
  storageClassDevices:
  - {storageClassName: db.fast, devicePaths: [/dev/disk/by-id/a1]}
  - {storageClassName: logs, devicePaths: [/dev/disk/by-id/a2]}
  - {storageClassName: shared, devicePaths: [/dev/disk/by-id/a3]}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: a-more}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]]}
  storageClassDevices:
  - {storageClassName: shared, devicePaths: [/dev/disk/by-id/a4]}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: b}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]]}
  storageClassDevices:
  - {storageClassName: logs, devicePaths: [/dev/disk/by-id/b1]}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: old, annotations: {lvrender.dev/retire: "true"}}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]]}
  storageClassDevices:
  - {storageClassName: old, devicePaths: [/dev/disk/by-id/b2]}
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: c}
spec:
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [c]}]]}
  storageClassName: bulk
  maxDeviceCount: 4
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata: {name: auto-discover-devices}
