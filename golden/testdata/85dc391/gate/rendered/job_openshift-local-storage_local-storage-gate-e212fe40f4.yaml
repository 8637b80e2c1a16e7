apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: e212fe40f46207bc8ebc6f773eca0f2fa7e17c51935defbdaa2231fb5c9a1747
  labels:
    app: local-storage-gate
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-e212fe40f4
  namespace: openshift-local-storage
spec:
  backoffLimit: 2147483647
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  suspend: false
  template:
    metadata:
      labels:
        app: local-storage-gate
    spec:
      containers:
      - args:
        - status
        - --namespace=openshift-local-storage
        - --wait
        - --timeout=24h
        - --all-disks
        - --min-per-node=2
        - --expect=LocalVolume/db=97949911bfa38410
        - --expect=LocalVolumeSet/osds=3562e160033643c7
        command:
        - /usr/local/bin/kubectl-localvolume
        image: registry.example.com/lvrender:v1
        imagePullPolicy: IfNotPresent
        name: gate
        resources:
          requests:
            cpu: 10m
            memory: 50Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
      dnsPolicy: ClusterFirst
      imagePullSecrets:
      - name: mirror
      restartPolicy: OnFailure
      schedulerName: default-scheduler
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: local-storage-gate
      serviceAccountName: local-storage-gate
      terminationGracePeriodSeconds: 30
      tolerations:
      - effect: NoSchedule
        key: example.com/ceph
        operator: Equal
        value: "true"
