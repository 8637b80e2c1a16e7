# The explicit way to render with no volumes, here also without the CRDs.
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  allowEmpty: true
  crds: false
