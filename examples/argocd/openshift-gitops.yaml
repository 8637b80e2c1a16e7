# OpenShift GitOps may not write these kinds by default, so its first sync would fail.
# A cluster administrator applies this file once: oc apply -f openshift-gitops.yaml
# It can already read everything, and write Namespaces, ConfigMaps, StorageClasses and RBAC.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: local-storage-gitops
rules:
# RBAC cannot limit "create" by name. There is no "delete", since deleting a CRD deletes all its volumes.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [create]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames:
  - localvolumedevicelinks.local.storage.openshift.io
  - localvolumediscoveries.local.storage.openshift.io
  - localvolumediscoveryresults.local.storage.openshift.io
  - localvolumes.local.storage.openshift.io
  - localvolumesets.local.storage.openshift.io
  verbs: [patch, update]
- apiGroups: [local.storage.openshift.io]
  resources: [localvolumediscoveries, localvolumes, localvolumesets]
  verbs: [create, delete, patch, update]
- apiGroups: [""]
  resources: [serviceaccounts, services]
  verbs: [create, delete, patch, update]
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [create, delete, patch, update]
# Needed only if the RenderConfig has a gate.
- apiGroups: [batch]
  resources: [jobs]
  verbs: [create, delete, patch, update]
# Needed only with monitoring: true.
- apiGroups: [monitoring.coreos.com]
  resources: [prometheusrules, servicemonitors]
  verbs: [create, delete, patch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: local-storage-gitops
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-gitops
subjects:
# The account of the Argo CD instance that OpenShift GitOps installs.
- kind: ServiceAccount
  name: openshift-gitops-argocd-application-controller
  namespace: openshift-gitops
