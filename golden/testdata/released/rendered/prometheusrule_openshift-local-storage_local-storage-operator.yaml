apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 25c2400470c1fc549edfb2576342b0e4dd371b3d31650192eb55ab35c46c911a
  labels:
    app: local-storage-operator
    app.kubernetes.io/managed-by: lvrender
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
      expr: kube_daemonset_status_number_unavailable{namespace="openshift-local-storage",daemonset="diskmaker-discovery"}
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
      expr: kube_daemonset_status_number_unavailable{namespace="openshift-local-storage",daemonset="diskmaker-manager"}
        > 0
      for: 30m
      labels:
        severity: warning
    - alert: LocalStorageVolumeLeftDisks
      annotations:
        description: Class {{ $labels.storageClass }} holds such disks on {{ $labels.nodeName
          }}. Restore the path, or run kubectl localvolume retire.
        summary: A LocalVolume no longer lists a disk that it still holds.
      expr: lso_lv_orphaned_symlink_count{namespace="openshift-local-storage"} > 0
      for: 1h
      labels:
        severity: warning
    - alert: LocalStorageSetLeftDisks
      annotations:
        description: Class {{ $labels.storageClass }} holds such disks on {{ $labels.nodeName
          }}. Restore the filter, or run kubectl localvolume retire.
        summary: A LocalVolumeSet no longer matches a disk that it still holds.
      expr: lso_lvset_orphaned_symlink_count{namespace="openshift-local-storage"}
        > 0
      for: 1h
      labels:
        severity: warning
    - alert: LocalStorageSetStuckTerminating
      annotations:
        description: '{{ $labels.lvSetName }} is held by a finalizer. If that is the
          operator''s, kubectl localvolume adopt removes it.'
        summary: A LocalVolumeSet has been Terminating for a day.
      expr: time() - (lso_lvset_deletion_timestamp{namespace="openshift-local-storage"}
        > 0) > 86400
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDeviceLinkMoved
      annotations:
        description: The PV may lose its disk when the node is upgraded. Choose a
          policy on its LocalVolumeDeviceLink.
        summary: A PV's symlink does not use its disk's preferred path.
      expr: lso_device_link_mismatch{namespace="openshift-local-storage",policy="None"}
        == 1
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDeviceWithoutStablePath
      annotations:
        description: After a reboot the PV may point at another disk. Give the disk
          a serial number, or move the data.
        summary: A PV's disk has no path under /dev/disk/by-id.
      expr: lso_device_link_without_stable_path{namespace="openshift-local-storage",policy="None"}
        == 1
      for: 15m
      labels:
        severity: warning
