apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "-1"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
    openshift.io/node-selector: ""
    workload.openshift.io/allowed: management
  labels:
    app.kubernetes.io/managed-by: lvrender
    kubernetes.io/metadata.name: openshift-local-storage
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: privileged
  name: openshift-local-storage
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: db
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: osds
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate
  namespace: openshift-local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: af59933459421bb39805d1e876e0ac155c57f40b279d6caabc167578fba6c197
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks
  - localvolumediscoveryresults
  verbs:
  - create
  - get
  - list
  - update
  - watch
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks/status
  - localvolumediscoveryresults/status
  verbs:
  - update
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumediscoveries
  - localvolumes
  - localvolumesets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - security.openshift.io
  resourceNames:
  - privileged
  resources:
  - securitycontextconstraints
  verbs:
  - use
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: c9f56a12e3f62ed95724abc4d1ccf2923b02fd1a0ab6c060588cab88960fda69
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resourceNames:
  - local-provisioner
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  - pods
  verbs:
  - list
- apiGroups:
  - apps
  resources:
  - daemonsets
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
- apiGroups:
  - local.storage.openshift.io
  resources:
  - localvolumedevicelinks
  - localvolumediscoveryresults
  - localvolumes
  - localvolumesets
  verbs:
  - list
- apiGroups:
  - operators.coreos.com
  resources:
  - clusterserviceversions
  - subscriptions
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: cd49ad3edc0beafbf0264a4103a6c2585d6e3110d3454e72647d5a9f0542ed7a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumes
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: da07ee30fe961ce4c322990e2252991b06a68008518fa4fca42c27a0690dba55
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - nodes
  - persistentvolumeclaims
  - persistentvolumes
  verbs:
  - list
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 9a942eb2d8c4bcaf24baeee3578573ad6c42fd121aeeb91fa3eb59dc420e3bd6
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-diskmaker
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: openshift-local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 2c5fd18eabc5275a40128810e21f34959ecd08514e960fc5abe80a2db5a1866a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-gate
subjects:
- kind: ServiceAccount
  name: local-storage-gate
  namespace: openshift-local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: b1106cfb5a2efc4f11a9e00139ee496ab767508005a9f415be04976c59e32a3d
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-diskmaker-openshift-local-storage
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: openshift-local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 07120c4471de11d61d4a100b741ef65d1d0f0f063fca2f4e87dc04dbf000d25c
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-gate-openshift-local-storage
subjects:
- kind: ServiceAccount
  name: local-storage-gate
  namespace: openshift-local-storage
---
apiVersion: v1
data:
  nodeLabelsForPV: |
    - kubernetes.io/hostname
  storageClassMap: |
    db:
      hostDir: /mnt/local-storage/db
      mountDir: /mnt/local-storage/db
      volumeMode: Filesystem
    osds:
      hostDir: /mnt/local-storage/osds
      mountDir: /mnt/local-storage/osds
      volumeMode: Block
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 74fd3a20dfa7a36bd35aed9135cd74f3bab016d3d641ff9d48d980d2910ad973
  labels:
    app: local-provisioner
    app.kubernetes.io/managed-by: lvrender
  name: local-provisioner
  namespace: openshift-local-storage
---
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
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/config-hash: 74fd3a20dfa7a36bd35aed9135cd74f3bab016d3d641ff9d48d980d2910ad973
    lvrender.dev/spec-hash: 9bb22b07a7a468fc49bb0261ec19db844da64e5adceb46957483635b8cd56adc
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: diskmaker-manager
  namespace: openshift-local-storage
spec:
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: diskmaker-manager
  template:
    metadata:
      annotations:
        target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
      labels:
        app: diskmaker-manager
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values:
                - ceph-0
                - worker-0
                - worker-1
      containers:
      - args:
        - lv-manager
        env:
        - name: MY_NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: WATCH_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9:v4.22
        imagePullPolicy: IfNotPresent
        name: diskmaker-manager
        resources:
          requests:
            cpu: 10m
            memory: 50Mi
        securityContext:
          privileged: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/local-storage
          mountPropagation: HostToContainer
          name: local-disks
        - mountPath: /dev
          mountPropagation: HostToContainer
          name: device-dir
        - mountPath: /etc/provisioner/config
          name: provisioner-config
          readOnly: true
        - mountPath: /run/udev
          mountPropagation: HostToContainer
          name: run-udev
      - args:
        - --logtostderr=true
        - --secure-listen-address=0.0.0.0:9393
        - --upstream=http://127.0.0.1:8383/
        - --tls-cert-file=/etc/tls/private/tls.crt
        - --tls-private-key-file=/etc/tls/private/tls.key
        - --tls-cipher-suites=TLS_AES_128_GCM_SHA256,TLS_AES_256_GCM_SHA384,TLS_CHACHA20_POLY1305_SHA256,TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384,TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256,TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256
        - --tls-min-version=VersionTLS12
        image: registry.redhat.io/openshift4/ose-kube-rbac-proxy-rhel9:v4.22
        imagePullPolicy: IfNotPresent
        name: kube-rbac-proxy
        ports:
        - containerPort: 9393
          name: metrics
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 20Mi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/tls/private
          name: metrics-serving-cert
      dnsPolicy: ClusterFirst
      hostPID: true
      imagePullSecrets:
      - name: mirror
      priorityClassName: openshift-user-critical
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccount: local-storage-diskmaker
      serviceAccountName: local-storage-diskmaker
      terminationGracePeriodSeconds: 30
      tolerations:
      - effect: NoSchedule
        key: example.com/ceph
        operator: Equal
        value: "true"
      volumes:
      - hostPath:
          path: /mnt/local-storage
          type: ""
        name: local-disks
      - hostPath:
          path: /dev
          type: Directory
        name: device-dir
      - configMap:
          defaultMode: 420
          name: local-provisioner
        name: provisioner-config
      - hostPath:
          path: /run/udev
          type: ""
        name: run-udev
      - name: metrics-serving-cert
        secret:
          defaultMode: 420
          secretName: diskmaker-metric-serving-cert
  updateStrategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 10%
    type: RollingUpdate
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: bc4898bdd34222a0acda2d155f8351fad02a76178a7d2c7b3c8c15f18c9921bf
  labels:
    app: local-storage-gate
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-gate-bc4898bdd3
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
        - --expect=LocalVolumeSet/osds=207d42123162e08b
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
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: db
  namespace: openshift-local-storage
spec:
  logLevel: Normal
  managementState: Managed
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-0
        - worker-1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/wwn-0x1
    - /dev/disk/by-id/wwn-0x2
    - /dev/disk/by-id/wwn-0x3
    - /dev/disk/by-id/wwn-0x4
    storageClassName: db
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
  name: osds
  namespace: openshift-local-storage
spec:
  deviceExclusionSpec:
    deviceNameFilter:
    - drbd*
    - nbd*
    - rbd*
    - zd*
    - zram*
  deviceInclusionSpec:
    deviceTypes:
    - disk
    minSize: 500Gi
  maxDeviceCount: 4
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - ceph-0
  storageClassName: osds
  tolerations:
  - effect: NoSchedule
    key: example.com/ceph
    operator: Equal
    value: "true"
  volumeMode: Block
