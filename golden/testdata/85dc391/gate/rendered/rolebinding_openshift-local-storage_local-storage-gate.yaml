apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 2c5fd18eabc5275a40128810e21f34959ecd08514e960fc5abe80a2db5a1866a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-gate
subjects:
- kind: ServiceAccount
  name: local-storage-gate
  namespace: openshift-local-storage
