# One site's storage as an ACM Policy. Sync the output to the hub, not to the site.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- volumes.yaml
- placement.yaml
transformers:
- lvrender.yaml
- guard.yaml
