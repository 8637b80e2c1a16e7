apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    lvrender.dev/config-hash: 4e6bb7d1fb1296c9932781a4ef828c9e54865a0e0704f894f192a3ddb2fe7889
    lvrender.dev/spec-hash: 7af93d9192388a81c911922bb449c79519c90203604992dbe2de95fb497966b5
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
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values:
                - broker-0
                - broker-1
                - broker-2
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
