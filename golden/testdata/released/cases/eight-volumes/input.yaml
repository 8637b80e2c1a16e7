# Eight volumes on two nodes: the input on which the operator rolled its pods without end.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node0-disk0
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: node0-disk0
    devicePaths: [/dev/disk/by-id/nvme-eui.0000]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node0-disk1
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: node0-disk1
    devicePaths: [/dev/disk/by-id/nvme-eui.0001]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node0-disk2
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: node0-disk2
    devicePaths: [/dev/disk/by-id/nvme-eui.0002]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node0-disk3
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
  storageClassDevices:
  - storageClassName: node0-disk3
    devicePaths: [/dev/disk/by-id/nvme-eui.0003]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node1-disk0
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  storageClassDevices:
  - storageClassName: node1-disk0
    devicePaths: [/dev/disk/by-id/nvme-eui.1000]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node1-disk1
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  storageClassDevices:
  - storageClassName: node1-disk1
    devicePaths: [/dev/disk/by-id/nvme-eui.1001]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node1-disk2
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  storageClassDevices:
  - storageClassName: node1-disk2
    devicePaths: [/dev/disk/by-id/nvme-eui.1002]
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: node1-disk3
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-1]}
  storageClassDevices:
  - storageClassName: node1-disk3
    devicePaths: [/dev/disk/by-id/nvme-eui.1003]
