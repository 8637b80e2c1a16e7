# Use in place of application.yaml to have Argo CD's Source Hydrator commit the output to the branch
# "rendered", and sync that. It needs the sidecar in plugin/, which storage/.argocd-source.yaml selects.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: local-storage
  namespace: argocd
  # No resources-finalizer: deleting this object leaves the storage running.
spec:
  project: default
  sourceHydrator:
    drySource:
      repoURL: https://git.example.com/platform/cluster.git
      targetRevision: main
      path: storage
    syncSource:
      targetBranch: rendered
      path: storage
  destination:
    server: https://kubernetes.default.svc
  syncPolicy:
    automated:
      # A volume that was not pruned would go on claiming disks.
      prune: true
      selfHeal: true
    # The first sync can fail once, while the new CRDs are not yet known.
    retry:
      limit: 5
    syncOptions:
    - ServerSideApply=true
    - FailOnSharedResource=true
