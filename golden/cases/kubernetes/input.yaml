# Nothing of OpenShift, and a set that runs everywhere beside a volume that does not.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  platform: kubernetes
  imagePullSecrets: [{name: redhat-registry}]
  namespace: local-storage
  release: "5.0"
  monitoring: true
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: logs
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: logs
    devicePaths: [/dev/disk/by-id/wwn-0x1-part2]
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: bulk
spec:
  storageClassName: bulk
  maxDeviceCount: 2
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  name: auto-discover-devices
spec:
  tolerations:
  - operator: Exists
