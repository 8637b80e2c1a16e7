# These two are for the hub, so lvrender leaves them beside the Policy.
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: site-1-storage
  namespace: ztp-storage
spec:
  predicates:
  - requiredClusterSelector:
      labelSelector:
        matchLabels:
          name: site-1
  # A site that is offline keeps its Policy.
  tolerations:
  - key: cluster.open-cluster-management.io/unavailable
    operator: Exists
  - key: cluster.open-cluster-management.io/unreachable
    operator: Exists
---
apiVersion: policy.open-cluster-management.io/v1
kind: PlacementBinding
metadata:
  name: site-1-storage
  namespace: ztp-storage
placementRef:
  apiGroup: cluster.open-cluster-management.io
  kind: Placement
  name: site-1-storage
subjects:
- apiGroup: policy.open-cluster-management.io
  kind: Policy
  name: site-1-storage
