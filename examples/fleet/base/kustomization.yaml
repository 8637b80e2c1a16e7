# Input only. lvrender runs once, in each cluster's overlay, after its patches.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- classes.yaml
- volumes.yaml
