apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 9a942eb2d8c4bcaf24baeee3578573ad6c42fd121aeeb91fa3eb59dc420e3bd6
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-diskmaker
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: openshift-local-storage
