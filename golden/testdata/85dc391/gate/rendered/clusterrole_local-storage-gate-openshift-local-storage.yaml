apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: da07ee30fe961ce4c322990e2252991b06a68008518fa4fca42c27a0690dba55
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - nodes
  - persistentvolumeclaims
  - persistentvolumes
  verbs:
  - list
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - list
