# What an ACM hub has before a Policy is applied to it. These CRDs are stand-ins that accept any content.
apiVersion: v1
kind: Namespace
metadata: {name: policies}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: policies.policy.open-cluster-management.io}
spec:
  group: policy.open-cluster-management.io
  scope: Namespaced
  names: {kind: Policy, plural: policies}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: placements.cluster.open-cluster-management.io}
spec:
  group: cluster.open-cluster-management.io
  scope: Namespaced
  names: {kind: Placement, plural: placements}
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
