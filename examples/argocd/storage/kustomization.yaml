apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- classes.yaml
- volumes.yaml
transformers:
- lvrender.yaml
- guard.yaml
