apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: dd5a1b99d62de65ddf96e1e142eab000845ae1980861bb4ea64ef817fe3f2137
    service.beta.openshift.io/serving-cert-secret-name: discovery-metric-serving-cert
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-discovery-metrics
  namespace: openshift-local-storage
spec:
  internalTrafficPolicy: Cluster
  ipFamilyPolicy: SingleStack
  ports:
  - name: metrics
    port: 8383
    protocol: TCP
    targetPort: metrics
  selector:
    app: diskmaker-discovery
  sessionAffinity: None
  type: ClusterIP
