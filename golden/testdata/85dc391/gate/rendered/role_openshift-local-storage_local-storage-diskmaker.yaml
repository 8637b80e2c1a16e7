apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: af59933459421bb39805d1e876e0ac155c57f40b279d6caabc167578fba6c197
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks
  - localvolumediscoveryresults
  verbs:
  - create
  - get
  - list
  - update
  - watch
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks/status
  - localvolumediscoveryresults/status
  verbs:
  - update
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumediscoveries
  - localvolumes
  - localvolumesets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - security.openshift.io
  resourceNames:
  - privileged
  resources:
  - securitycontextconstraints
  verbs:
  - use
