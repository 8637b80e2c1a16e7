apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
