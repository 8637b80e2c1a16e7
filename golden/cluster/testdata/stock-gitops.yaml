# The account of OpenShift GitOps, with those of its cluster-wide rights that concern Kubernetes's own
# kinds. They follow policyRulesForClusterConfig in redhat-developer/gitops-operator at commit 5a448d94.
apiVersion: v1
kind: Namespace
metadata: {name: openshift-gitops}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: openshift-gitops-argocd-application-controller, namespace: openshift-gitops}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: stock-gitops}
rules:
- {apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch]}
- {nonResourceURLs: ["*"], verbs: [get, list]}
- {apiGroups: [""], resources: [configmaps, namespaces, persistentvolumeclaims, persistentvolumes], verbs: ["*"]}
- {apiGroups: [rbac.authorization.k8s.io, storage.k8s.io], resources: ["*"], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: stock-gitops}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: stock-gitops}
subjects: [{kind: ServiceAccount, name: openshift-gitops-argocd-application-controller, namespace: openshift-gitops}]
