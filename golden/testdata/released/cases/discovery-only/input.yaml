# No manager runs, and the ConfigMap is empty.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  name: auto-discover-devices
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [worker-0]}
