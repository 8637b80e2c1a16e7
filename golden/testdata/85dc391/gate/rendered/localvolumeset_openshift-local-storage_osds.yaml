apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
  name: osds
  namespace: openshift-local-storage
spec:
  deviceInclusionSpec:
    deviceTypes:
    - disk
    minSize: 500Gi
  maxDeviceCount: 4
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - ceph-0
  storageClassName: osds
  tolerations:
  - effect: NoSchedule
    key: example.com/ceph
    operator: Equal
    value: "true"
  volumeMode: Block
