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
  monitoring: true
  policy:
    name: site-1-storage
    namespace: ztp-storage
    # ZTP enforces a policy that informs, in the order of its wave. Without ZTP,
    # write enforce and remove the annotation.
    remediationAction: inform
    annotations:
      ran.openshift.io/ztp-deploy-wave: "10"
