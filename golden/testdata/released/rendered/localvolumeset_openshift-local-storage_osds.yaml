apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
  name: osds
  namespace: openshift-local-storage
spec:
  deviceExclusionSpec:
    deviceNameFilter:
    - nbd*
    - rbd*
  deviceInclusionSpec:
    deviceMechanicalProperties:
    - NonRotational
    deviceTypes:
    - mpath
    - part
    maxSize: 1536Gi
    minSize: 1Gi
    vendors:
    - ATA
    - SEAGATE
  maxDeviceCount: 12
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/ceph
        operator: Exists
  storageClassName: osds
  tolerations:
  - effect: NoSchedule
    key: storage
    operator: Equal
    value: "true"
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 600
  volumeMode: Block
