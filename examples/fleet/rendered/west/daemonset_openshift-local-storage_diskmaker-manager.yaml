apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    lvrender.dev/config-hash: 7f32f2deb896c90a47f242ebf031a6adc909c03f3edd7439e5f7bcd6e3ad914b
    lvrender.dev/spec-hash: 62617a8871511f2022ea3e440ea2301eb2cf30839fa92cf67eabd66b846202c4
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
              - key: example.com/hardware
                operator: In
                values:
                - storage-v1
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
        image: registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9:v4.20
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
        image: registry.redhat.io/openshift4/ose-kube-rbac-proxy-rhel9:v4.20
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
