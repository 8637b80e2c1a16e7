apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 0d9646f86955237a9abf6ab033f97bfbe71db7c7b4b8ab6efa38f2cd653ea65d
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-discovery-metrics
  namespace: openshift-local-storage
spec:
  endpoints:
  - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
    interval: 1m
    path: /metrics
    port: metrics
    scheme: https
    tlsConfig:
      caFile: /etc/prometheus/configmaps/serving-certs-ca-bundle/service-ca.crt
      serverName: local-storage-discovery-metrics.openshift-local-storage.svc
  namespaceSelector:
    matchNames:
    - openshift-local-storage
  selector:
    matchLabels:
      app: diskmaker-discovery
