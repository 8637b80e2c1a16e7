apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: b1106cfb5a2efc4f11a9e00139ee496ab767508005a9f415be04976c59e32a3d
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-diskmaker-openshift-local-storage
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: openshift-local-storage
