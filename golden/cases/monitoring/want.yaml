apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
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
  name: db.fast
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
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: old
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
  name: shared
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker
  namespace: openshift-local-storage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    lvrender.dev/spec-hash: 9f28c4613fc4b943094fea7c60cd4ae758a9da9ab4111a4df881596058313cf3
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    lvrender.dev/spec-hash: 89b7313e1b3bce71a51a1af9b7b7bd37f5b26c561be6ac37d5058b6bcd33fc85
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
    db.fast:
      hostDir: /mnt/local-storage/db.fast
      mountDir: /mnt/local-storage/db.fast
      volumeMode: Filesystem
    logs:
      hostDir: /mnt/local-storage/logs
      mountDir: /mnt/local-storage/logs
      volumeMode: Filesystem
    old:
      hostDir: /mnt/local-storage/old
      mountDir: /mnt/local-storage/old
      volumeMode: Filesystem
    shared:
      hostDir: /mnt/local-storage/shared
      mountDir: /mnt/local-storage/shared
      volumeMode: Filesystem
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    lvrender.dev/spec-hash: baf25718fb9de23c0f3df21560d0f8fc8e3bf7fa69a04d45cc51af0ecdc30f7d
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
    lvrender.dev/spec-hash: dd5a1b99d62de65ddf96e1e142eab000845ae1980861bb4ea64ef817fe3f2137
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
    lvrender.dev/spec-hash: 2dc31cdf16c7af9f2f547f1c4979b4016bcbf41f1c9a8e411f31d28ea5f8ec71
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: diskmaker-discovery
  namespace: openshift-local-storage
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
        image: registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9:v4.23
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
      imagePullSecrets:
      - name: redhat-registry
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
    lvrender.dev/config-hash: baf25718fb9de23c0f3df21560d0f8fc8e3bf7fa69a04d45cc51af0ecdc30f7d
    lvrender.dev/spec-hash: 1b10dd7570f2f52da878e573d46ba62679753458e6c7beb76d68232f7313d531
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
                - a
                - b
                - c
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
        image: registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9:v4.23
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
      imagePullSecrets:
      - name: redhat-registry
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
  name: a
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
        - a
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/a1
    storageClassName: db.fast
    volumeMode: Filesystem
  - devicePaths:
    - /dev/disk/by-id/a2
    storageClassName: logs
    volumeMode: Filesystem
  - devicePaths:
    - /dev/disk/by-id/a3
    storageClassName: shared
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: a-more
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
        - a
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/a4
    storageClassName: shared
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: b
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
        - b
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/b1
    storageClassName: logs
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  name: auto-discover-devices
  namespace: openshift-local-storage
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: c
  namespace: openshift-local-storage
spec:
  deviceExclusionSpec:
    deviceNameFilter:
    - drbd*
    - nbd*
    - rbd*
    - zd*
    - zram*
  maxDeviceCount: 4
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - c
  storageClassName: bulk
  volumeMode: Filesystem
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
    lvrender.dev/spec-hash: 78668e3b5c35071ec4ce6e283b116815dd1fd032d47225b1700566338375dcf2
  labels:
    app: local-storage-operator
    app.kubernetes.io/managed-by: lvrender
    release: kube-prometheus-stack
    tier: "1"
  name: local-storage-operator
  namespace: openshift-local-storage
spec:
  groups:
  - name: diskmaker-discovery
    rules:
    - alert: LocalStorageDiscoveryUnavailable
      annotations:
        description: The device lists of {{ $value }} nodes are going stale. Read
          the logs of the diskmaker-discovery pods.
        summary: Some nodes have no ready discovery pod.
      expr: kube_daemonset_status_desired_number_scheduled{namespace="openshift-local-storage",daemonset="diskmaker-discovery"}
        - kube_daemonset_status_number_available{namespace="openshift-local-storage",daemonset="diskmaker-discovery"}
        > 0
      for: 30m
      labels:
        severity: warning
  - name: diskmaker-manager
    rules:
    - alert: LocalStorageDiskmakerHasNoNodes
      annotations:
        description: No node matches the volumes' selectors and tolerations, so no
          PV is made or recycled. Run kubectl localvolume status.
        summary: The diskmaker runs on no node.
      expr: kube_daemonset_status_desired_number_scheduled{namespace="openshift-local-storage",daemonset="diskmaker-manager"}
        == 0
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDiskmakerUnavailable
      annotations:
        description: On {{ $value }} nodes, released PVs are not wiped and new disks
          get no PV. Run kubectl localvolume status.
        summary: Some nodes have no ready diskmaker.
      expr: kube_daemonset_status_desired_number_scheduled{namespace="openshift-local-storage",daemonset="diskmaker-manager"}
        - kube_daemonset_status_number_available{namespace="openshift-local-storage",daemonset="diskmaker-manager"}
        > 0
      for: 30m
      labels:
        severity: warning
    - alert: LocalStorageVolumeLeftDisks
      annotations:
        description: On {{ $labels.nodeName }}, class {{ $labels.storageClass }} holds
          {{ $value }} disks that no listed path leads to. Either a path was removed,
          or a disk has failed. Run kubectl localvolume status before you retire anything.
        summary: A LocalVolume's class holds a disk that is not listed, or is gone.
      expr: lso_lv_orphaned_symlink_count{namespace="openshift-local-storage",storageClass=~"db[.]fast|logs"}
        > 0
      for: 1h
      labels:
        severity: warning
    - alert: LocalStorageSetLeftDisks
      annotations:
        description: On {{ $labels.nodeName }}, class {{ $labels.storageClass }} holds
          {{ $value }} disks that the set does not match. Either a filter was narrowed,
          or a disk has failed. Run kubectl localvolume status before you retire anything.
        summary: A LocalVolumeSet's class holds a disk that does not match, or is
          gone.
      expr: lso_lvset_orphaned_symlink_count{namespace="openshift-local-storage",storageClass=~"bulk"}
        > 0
      for: 1h
      labels:
        severity: warning
    - alert: LocalStorageDeviceLinkMoved
      annotations:
        description: '{{ $labels.persistent_volume }} may lose its disk when the node
          is upgraded. Choose a policy on its LocalVolumeDeviceLink.'
        summary: A PV's symlink does not use its disk's preferred path.
      expr: lso_device_link_mismatch{namespace="openshift-local-storage",policy="None"}
        == 1 unless lso_device_link_without_stable_path{namespace="openshift-local-storage"}
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDeviceWithoutStablePath
      annotations:
        description: After a reboot {{ $labels.persistent_volume }} may point at another
          disk. Give the disk a serial number, or move the data.
        summary: A PV's disk has no path under /dev/disk/by-id.
      expr: lso_device_link_without_stable_path{namespace="openshift-local-storage",policy="None"}
        == 1
      for: 15m
      labels:
        severity: warning
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    lvrender.dev/spec-hash: 4db63cbd549f66d8d5ff73a3c303e0d05a4691e12d7baf104e59d1b555d7495c
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
    release: kube-prometheus-stack
    tier: "1"
  name: local-storage-discovery-metrics
  namespace: openshift-local-storage
spec:
  endpoints:
  - interval: 1m
    path: /metrics
    port: metrics
    scheme: http
  namespaceSelector:
    matchNames:
    - openshift-local-storage
  selector:
    matchLabels:
      app: diskmaker-discovery
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    lvrender.dev/spec-hash: d251058bc44f174078c32722f9c889d949a7d735835a4638a218dd5b7ec704d4
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
    release: kube-prometheus-stack
    tier: "1"
  name: local-storage-diskmaker-metrics
  namespace: openshift-local-storage
spec:
  endpoints:
  - interval: 1m
    path: /metrics
    port: metrics
    scheme: http
  namespaceSelector:
    matchNames:
    - openshift-local-storage
  selector:
    matchLabels:
      app: diskmaker-manager
