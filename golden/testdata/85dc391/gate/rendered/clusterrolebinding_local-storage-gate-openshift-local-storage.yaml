apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 07120c4471de11d61d4a100b741ef65d1d0f0f063fca2f4e87dc04dbf000d25c
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-gate-openshift-local-storage
subjects:
- kind: ServiceAccount
  name: local-storage-gate
  namespace: openshift-local-storage
