apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: site
  namespace: policies
spec:
  clusterSets:
  - edge
---
apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata:
  annotations:
    lvrender.dev/spec-hash: 716662621cfffe3545c730f289bfebec6464457c486ed634546ba5b069515827
    policy.open-cluster-management.io/disable-templates: "true"
    ran.openshift.io/ztp-deploy-wave: "10"
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: site-storage
  namespace: policies
spec:
  disabled: false
  policy-templates:
  - objectDefinition:
      apiVersion: policy.open-cluster-management.io/v1
      kind: ConfigurationPolicy
      metadata:
        annotations:
          policy.open-cluster-management.io/disable-templates: "true"
        name: site-storage
      spec:
        namespaceSelector:
          include:
          - openshift-local-storage
        object-templates:
        - complianceType: musthave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: v1
            kind: Namespace
            metadata:
              annotations:
                argocd.argoproj.io/sync-options: Prune=false,Delete=false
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: storage.k8s.io/v1
            kind: StorageClass
            metadata:
              annotations:
                lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
              labels:
                app.kubernetes.io/managed-by: lvrender
              name: db
            provisioner: kubernetes.io/no-provisioner
            reclaimPolicy: Delete
            volumeBindingMode: WaitForFirstConsumer
        - complianceType: musthave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: v1
            kind: ServiceAccount
            metadata:
              annotations:
                lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
              labels:
                app.kubernetes.io/managed-by: lvrender
              name: local-storage-diskmaker
              namespace: openshift-local-storage
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata:
              annotations:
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata:
              annotations:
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata:
              annotations:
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRoleBinding
            metadata:
              annotations:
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: v1
            data:
              nodeLabelsForPV: |
                - kubernetes.io/hostname
              storageClassMap: |
                db:
                  hostDir: /mnt/local-storage/db
                  mountDir: /mnt/local-storage/db
                  volumeMode: Filesystem
              useAlphaAPI: |
                false
            kind: ConfigMap
            metadata:
              annotations:
                lvrender.dev/spec-hash: e53fb673d65d9ae123cef4584a4a584922d89b16a3adb17844e18a46e6ff2310
              labels:
                app: local-provisioner
                app.kubernetes.io/managed-by: lvrender
              name: local-provisioner
              namespace: openshift-local-storage
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: v1
            data:
              summary: '{{hub .ManagedClusterName hub}} is text here'
            kind: ConfigMap
            metadata:
              name: runbook
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: v1
            kind: Service
            metadata:
              annotations:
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: apps/v1
            kind: DaemonSet
            metadata:
              annotations:
                lvrender.dev/config-hash: e53fb673d65d9ae123cef4584a4a584922d89b16a3adb17844e18a46e6ff2310
                lvrender.dev/spec-hash: 445b22adacb337261cf2e1713be721452d2583631ae2ae66a0dad88e2c63995a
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
                  priorityClassName: openshift-user-critical
                  restartPolicy: Always
                  schedulerName: default-scheduler
                  securityContext: {}
                  serviceAccount: local-storage-diskmaker
                  serviceAccountName: local-storage-diskmaker
                  terminationGracePeriodSeconds: 30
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
        - complianceType: mustonlyhave
          metadataComplianceType: musthave
          objectDefinition:
            apiVersion: local.storage.openshift.io/v1
            kind: LocalVolume
            metadata:
              name: db
              namespace: openshift-local-storage
            spec:
              logLevel: Normal
              managementState: Managed
              storageClassDevices:
              - devicePaths:
                - /dev/disk/by-id/wwn-0x5000c500a1b2c3d4
                - /dev/disk/by-id/wwn-0x5000c500a1b2c3d5
                storageClassName: db
                volumeMode: Filesystem
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: local.storage.openshift.io/v1alpha1
            kind: LocalVolumeDiscovery
            metadata:
              name: auto-discover-devices
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata:
              name: local-storage-gate
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata:
              name: local-storage-gate
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: v1
            kind: ServiceAccount
            metadata:
              name: local-storage-gate
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata:
              name: local-storage-gate-openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRoleBinding
            metadata:
              name: local-storage-gate-openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: apps/v1
            kind: DaemonSet
            metadata:
              name: diskmaker-discovery
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: v1
            kind: Service
            metadata:
              name: local-storage-discovery-metrics
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: monitoring.coreos.com/v1
            kind: PrometheusRule
            metadata:
              name: local-storage-operator
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: monitoring.coreos.com/v1
            kind: ServiceMonitor
            metadata:
              name: local-storage-discovery-metrics
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: monitoring.coreos.com/v1
            kind: ServiceMonitor
            metadata:
              name: local-storage-diskmaker-metrics
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata:
              name: local-storage-prometheus
              namespace: openshift-local-storage
        - complianceType: mustnothave
          objectDefinition:
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata:
              name: local-storage-prometheus
              namespace: openshift-local-storage
        pruneObjectBehavior: None
        remediationAction: inform
  remediationAction: inform
