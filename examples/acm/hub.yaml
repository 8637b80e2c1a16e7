# Apply this to the hub once, for all sites. It is not part of the render.
apiVersion: v1
kind: Namespace
metadata:
  name: ztp-storage
---
# A Placement chooses only among the cluster sets that are bound to its namespace.
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata:
  name: global
  namespace: ztp-storage
spec:
  clusterSet: global
