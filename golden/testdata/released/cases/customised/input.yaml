# The user's own Namespace and class, names that YAML would misread, and objects that pass through.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
---
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-local-storage
  labels: {team: platform}
  annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: "on"
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
mountOptions: [noatime, discard]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: notes
  namespace: openshift-local-storage
data:
  switch: "on"
  long: This line is long enough for the emitter to fold it, which both programs must do at the same place.
  script: |
    first line
      second line
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: odd-names
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: "on"
    devicePaths: [/dev/disk/by-id/wwn-0x1]
  - storageClassName: "123"
    devicePaths: [/dev/disk/by-id/wwn-0x2]
  - storageClassName: "1e3"
    devicePaths: [/dev/disk/by-id/wwn-0x3]
