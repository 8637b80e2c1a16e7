# One Application for each directory that "lvrender render --each clusters/* -o rendered"
# wrote. A directory's name is the name under which Argo CD knows the cluster.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: local-storage
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
  - git:
      repoURL: https://git.example.com/platform/fleet.git
      revision: main
      directories:
      - path: rendered/*
  # Confirming a prune annotates the Application. Without this, the annotation would be removed again.
  preservedFields:
    annotations:
    - argocd.argoproj.io/deletion-approved
  syncPolicy:
    # Deleting a directory, or this object, leaves that cluster's storage running.
    preserveResourcesOnDeletion: true
  template:
    metadata:
      name: local-storage-{{.path.basenameNormalized}}
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/fleet.git
        targetRevision: main
        path: "{{.path.path}}"
      destination:
        name: "{{.path.basename}}"
      syncPolicy:
        automated:
          prune: true
          selfHeal: true
        # The first sync can fail once, while the new CRDs are not yet known.
        retry:
          limit: 5
        syncOptions:
        - ServerSideApply=true
        - FailOnSharedResource=true
