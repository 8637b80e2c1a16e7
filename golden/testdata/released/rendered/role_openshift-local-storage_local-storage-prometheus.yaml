apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 648bb79c8fe3d2b31315a3fd5ee97c319c36ad6b45efe967d82b3d7cf9ad8b66
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-prometheus
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - endpoints
  - pods
  - services
  verbs:
  - get
  - list
  - watch
