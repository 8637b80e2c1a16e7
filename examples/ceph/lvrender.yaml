apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: lvrender
spec:
  release: "4.22"
  # Needs Prometheus Operator's CRDs, which OpenShift has.
  monitoring: true
  # Holds the StorageCluster back until every storage node has its four PVs.
  gate:
    # Build it with "make image", and copy it to your registry.
    image: registry.example.com/lvrender:v1
    minPerNode: 4
