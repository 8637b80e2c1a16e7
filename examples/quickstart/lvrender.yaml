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
  hardware: hardware
