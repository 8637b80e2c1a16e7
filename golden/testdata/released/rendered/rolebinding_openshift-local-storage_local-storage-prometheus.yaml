apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 2c3a670e91b8000eb4a12b4c33b8ec2bf749216a56ac99cbf67ff25be9278264
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-prometheus
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-prometheus
subjects:
- kind: ServiceAccount
  name: prometheus-k8s
  namespace: openshift-monitoring
