apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
    kubernetes.io/metadata.name: local-storage
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: privileged
  name: local-storage
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: bulk
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: logs
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumedevicelinks.local.storage.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumediscoveries.local.storage.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumediscoveryresults.local.storage.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumes.local.storage.openshift.io
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumesets.local.storage.openshift.io
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    lvrender.dev/spec-hash: 9f28c4613fc4b943094fea7c60cd4ae758a9da9ab4111a4df881596058313cf3
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: local-storage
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    lvrender.dev/spec-hash: 89b7313e1b3bce71a51a1af9b7b7bd37f5b26c561be6ac37d5058b6bcd33fc85
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-local-storage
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
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    lvrender.dev/spec-hash: 8c722267e376cd2b14ccbccbf827475b6cf1583c134e320426740bba318973a3
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-diskmaker
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    lvrender.dev/spec-hash: 2ffb449f7ad917fa5a8d417985486fe8391dd292c777bb779a6636cd5de45075
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: local-storage-diskmaker-local-storage
subjects:
- kind: ServiceAccount
  name: local-storage-diskmaker
  namespace: local-storage
---
apiVersion: v1
data:
  nodeLabelsForPV: |
    - kubernetes.io/hostname
  storageClassMap: |
    bulk:
      hostDir: /mnt/local-storage/bulk
      mountDir: /mnt/local-storage/bulk
      volumeMode: Filesystem
    logs:
      hostDir: /mnt/local-storage/logs
      mountDir: /mnt/local-storage/logs
      volumeMode: Filesystem
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    lvrender.dev/spec-hash: b6104aa0a6661c10317771f4beb8b7da40907836cff3c7b2e71e150902c0e295
  labels:
    app: local-provisioner
    app.kubernetes.io/managed-by: lvrender
  name: local-provisioner
  namespace: local-storage
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    lvrender.dev/spec-hash: dd5a1b99d62de65ddf96e1e142eab000845ae1980861bb4ea64ef817fe3f2137
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-discovery-metrics
  namespace: local-storage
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
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    lvrender.dev/spec-hash: 61eb82881a19cd2b1b3c151b2e256a493970ce2283e155ef625656708e04a792
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-metrics
  namespace: local-storage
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
    lvrender.dev/spec-hash: 64cb4e2492e4c7f04ac8b2b44b7a07988ed6b6d24d924fde609ba2d8d1d254c7
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: diskmaker-discovery
  namespace: local-storage
spec:
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: diskmaker-discovery
  template:
    metadata:
      labels:
        app: diskmaker-discovery
    spec:
      containers:
      - command:
        - /bin/bash
        - -c
        - |
          # The results are owned by the discovery, whose UID is known only in the cluster.
          set -euo pipefail
          account=/var/run/secrets/kubernetes.io/serviceaccount
          host=$KUBERNETES_SERVICE_HOST
          if [[ $host == *:* ]]; then host="[$host]"; fi
          url="https://$host:$KUBERNETES_SERVICE_PORT/apis/local.storage.openshift.io/v1alpha1"
          url+="/namespaces/$WATCH_NAMESPACE/localvolumediscoveries/$DISCOVERY_OBJECT_NAME?pretty=false"
          for pause in 1 2 4 8 0; do
            # The token goes through stdin, since the node sees this pod's command lines.
            # Keys come sorted, so the last uid is the object's own.
            if uid=$(printf 'Authorization: Bearer %s\n' "$(<"$account/token")" |
              curl --silent --show-error --fail --globoff --noproxy '*' --max-time 10 \
                --cacert "$account/ca.crt" --header @- "$url" |
              sed -n 's/.*"uid":"\([0-9a-f-]*\)".*/\1/p') && [[ -n $uid ]]; then
              export DISCOVERY_OBJECT_UID=$uid
              exec /usr/bin/diskmaker discover
            fi
            sleep "$pause"
          done
          echo "cannot read the UID of LocalVolumeDiscovery $DISCOVERY_OBJECT_NAME" >&2
          exit 1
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
        - name: DISCOVERY_OBJECT_NAME
          value: auto-discover-devices
        image: quay.io/openshift/origin-local-storage-diskmaker:5.0
        imagePullPolicy: IfNotPresent
        name: diskmaker-discovery
        ports:
        - containerPort: 8383
          name: metrics
          protocol: TCP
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
        - mountPath: /run/udev
          mountPropagation: HostToContainer
          name: run-udev
      dnsPolicy: ClusterFirst
      hostPID: true
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccount: local-storage-diskmaker
      serviceAccountName: local-storage-diskmaker
      terminationGracePeriodSeconds: 30
      tolerations:
      - operator: Exists
      volumes:
      - hostPath:
          path: /mnt/local-storage
          type: ""
        name: local-disks
      - hostPath:
          path: /dev
          type: Directory
        name: device-dir
      - hostPath:
          path: /run/udev
          type: ""
        name: run-udev
  updateStrategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 10%
    type: RollingUpdate
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    lvrender.dev/config-hash: b6104aa0a6661c10317771f4beb8b7da40907836cff3c7b2e71e150902c0e295
    lvrender.dev/spec-hash: 125e66d13dae06f28d72f266238a88b7e7f99429a0683a552775eff6fffad386
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: diskmaker-manager
  namespace: local-storage
spec:
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: diskmaker-manager
  template:
    metadata:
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
        image: quay.io/openshift/origin-local-storage-diskmaker:5.0
        imagePullPolicy: IfNotPresent
        name: diskmaker-manager
        ports:
        - containerPort: 8383
          name: metrics
          protocol: TCP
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
      dnsPolicy: ClusterFirst
      hostPID: true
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
  updateStrategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 10%
    type: RollingUpdate
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: logs
  namespace: local-storage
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
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/wwn-0x1-part2
    storageClassName: logs
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  name: auto-discover-devices
  namespace: local-storage
spec:
  tolerations:
  - operator: Exists
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: bulk
  namespace: local-storage
spec:
  maxDeviceCount: 2
  storageClassName: bulk
  volumeMode: Filesystem
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
  labels:
    app: local-storage-operator
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-operator
  namespace: local-storage
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    lvrender.dev/spec-hash: 82440c1d1278c157b3c800407ccd531707c6de1451e7dfc2d02788cfd94f68d3
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-discovery-metrics
  namespace: local-storage
spec:
  endpoints:
  - interval: 1m
    path: /metrics
    port: metrics
    scheme: http
  namespaceSelector:
    matchNames:
    - local-storage
  selector:
    matchLabels:
      app: diskmaker-discovery
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    lvrender.dev/spec-hash: 0c32b5b567c1efeb02c4b0e7a245ad55055d0937e7b6a065b84d16a2cd8d00b5
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-metrics
  namespace: local-storage
spec:
  endpoints:
  - interval: 1m
    path: /metrics
    port: metrics
    scheme: http
  namespaceSelector:
    matchNames:
    - local-storage
  selector:
    matchLabels:
      app: diskmaker-manager
