apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: lvrender
spec:
  release: "4.22"
  # No metrics proxy, serving certificate, SCC rule or priority class.
  platform: kubernetes
  namespace: local-storage
  # The diskmaker's image is Red Hat's. Put a login for registry.redhat.io into this Secret;
  # "lvrender explain configuration" has the command, and the other ways to get an image.
  imagePullSecrets:
  - name: redhat-registry
