apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: c9f56a12e3f62ed95724abc4d1ccf2923b02fd1a0ab6c060588cab88960fda69
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resourceNames:
  - local-provisioner
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  - pods
  verbs:
  - list
- apiGroups:
  - apps
  resources:
  - daemonsets
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks
  - localvolumediscoveryresults
  - localvolumes
  - localvolumesets
  verbs:
  - list
- apiGroups:
  - operators.coreos.com
  resources:
  - clusterserviceversions
  - subscriptions
  verbs:
  - list
