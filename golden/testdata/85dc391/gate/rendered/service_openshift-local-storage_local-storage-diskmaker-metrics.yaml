apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 61eb82881a19cd2b1b3c151b2e256a493970ce2283e155ef625656708e04a792
    service.beta.openshift.io/serving-cert-secret-name: diskmaker-metric-serving-cert
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-metrics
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
    app: diskmaker-manager
  sessionAffinity: None
  type: ClusterIP
