apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- class.yaml
- discovery.yaml
- storagecluster.yaml
- volumes.yaml
transformers:
- lvrender.yaml
- guard.yaml
