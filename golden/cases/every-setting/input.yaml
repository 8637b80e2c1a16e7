# Every setting of the config away from its default.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  namespace: disks
  release: "4.23"
  images:
    diskmaker: mirror.example:5000/diskmaker@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
    kubeRBACProxy: mirror.example:5000/proxy:latest
  imagePullSecrets: [{name: mirror}, {name: backup}]
  setExclusions: [rbd*, loop*]
  priorityClassName: system-node-critical
  resources:
    diskmaker:
      requests: {cpu: 0.5, memory: 0.25Gi}
      limits: {memory: 1.5Gi}
    kubeRBACProxy:
      limits: {cpu: 1000m}
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-2, worker-0]}
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  tolerations:
  - {key: maintenance, operator: Exists}
  tls:
    minVersion: VersionTLS13
    cipherSuites: [TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA, TLS_CHACHA20_POLY1305_SHA256, TLS_AES_256_GCM_SHA384]
  ignore:
  - {rule: unpinned-image, reason: The mirror is immutable.}
  - {rule: force-wipe, name: scratch, reason: It holds nothing that lasts.}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: scratch
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  tolerations:
  - {key: storage, value: "true", effect: NoSchedule}
  storageClassDevices:
  - storageClassName: scratch
    forceWipeDevicesAndDestroyAllData: true
    devicePaths: [/dev/disk/by-id/wwn-0x1]
