apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
    openshift.io/node-selector: ""
    workload.openshift.io/allowed: management
  labels:
    app.kubernetes.io/managed-by: lvrender
    kubernetes.io/metadata.name: openshift-local-storage
    openshift.io/cluster-monitoring: "true"
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: privileged
  name: openshift-local-storage
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: cache
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: osds
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: tables
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: wal
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 8f28e57c57af52d6e04b0bda1d9ee9c2bcdd8746dcacf7e310308eb2281894f0
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumedevicelinks.local.storage.openshift.io
spec:
  conversion:
    strategy: None
  group: local.storage.openshift.io
  names:
    kind: LocalVolumeDeviceLink
    listKind: LocalVolumeDeviceLinkList
    plural: localvolumedevicelinks
    singular: localvolumedevicelink
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: LocalVolumeDeviceLink is the diskmaker's record of one PersistentVolume's
          symlink. The PersistentVolume names a symlink on its node, and the symlink
          points to a path of the disk. From release 4.22 the diskmaker creates one
          of these for each PersistentVolume, with the same name.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: Which PersistentVolume this is about, and whether its symlink
              may be changed.
            properties:
              nodeName:
                description: The node that has the disk.
                type: string
              persistentVolumeName:
                description: The PersistentVolume that uses the disk.
                type: string
              policy:
                description: With PreferredLinkTarget, the diskmaker points the symlink
                  to status.preferredLinkTarget. With None or CurrentLinkTarget it
                  leaves the symlink as it is.
                enum:
                - None
                - CurrentLinkTarget
                - PreferredLinkTarget
                type: string
            required:
            - nodeName
            - persistentVolumeName
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: The paths of the disk, as the diskmaker last saw them.
            properties:
              conditions:
                description: What the diskmaker observed, such as a failure to change
                  the symlink.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, for people.
                      type: string
                    observedGeneration:
                      description: The metadata.generation that this is about.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      type: string
                    type:
                      description: What was observed, such as Available.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              currentLinkTarget:
                description: The path to which the symlink points now.
                type: string
              filesystemUUID:
                description: The UUID of the filesystem on the disk, if it has one.
                type: string
              persistentVolumeSymlinkPath:
                description: The symlink itself, under /mnt/local-storage.
                type: string
              preferredLinkTarget:
                description: The path under /dev/disk/by-id that the diskmaker would
                  choose today.
                type: string
              validLinkTargets:
                description: Every path under /dev/disk/by-id that leads to the disk.
                items:
                  type: string
                type: array
            type: object
            x-kubernetes-preserve-unknown-fields: true
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 91682a0797b15d03181658002bc88ff49e8256cb334eb4ab2f09ed5d34927023
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumediscoveries.local.storage.openshift.io
spec:
  conversion:
    strategy: None
  group: local.storage.openshift.io
  names:
    kind: LocalVolumeDiscovery
    listKind: LocalVolumeDiscoveryList
    plural: localvolumediscoveries
    singular: localvolumediscovery
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: LocalVolumeDiscovery lists the devices of the selected nodes,
          in one LocalVolumeDiscoveryResult for each. It changes no device, and must
          be named auto-discover-devices.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: The nodes whose devices to list.
            properties:
              nodeSelector:
                description: The nodes to work on. Left out, it is every node.
                properties:
                  nodeSelectorTerms:
                    description: A node is selected if it matches any one of these
                      terms.
                    items:
                      properties:
                        matchExpressions:
                          description: Conditions on the node's labels. All must hold.
                          items:
                            properties:
                              key:
                                description: The name of the label.
                                type: string
                              operator:
                                description: In, NotIn, Exists, DoesNotExist, Gt or
                                  Lt.
                                type: string
                              values:
                                description: The values for In and NotIn, or one integer
                                  for Gt and Lt.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchFields:
                          description: Conditions on the node's name. All must hold.
                          items:
                            properties:
                              key:
                                description: Always metadata.name.
                                type: string
                              operator:
                                description: In or NotIn.
                                type: string
                              values:
                                description: Exactly one node name.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - nodeSelectorTerms
                type: object
                x-kubernetes-map-type: atomic
              tolerations:
                description: The taints that the diskmaker tolerates. Volumes and
                  sets share one diskmaker, so one's tolerations apply to all.
                items:
                  properties:
                    effect:
                      description: NoSchedule, PreferNoSchedule or NoExecute. Left
                        out, it is all three.
                      type: string
                    key:
                      description: The taint's key. Left out with the operator Exists,
                        it is every taint.
                      type: string
                    operator:
                      description: Equal, the default, or Exists for any value.
                      type: string
                    tolerationSeconds:
                      description: How long the pod stays after a NoExecute taint
                        appears. Left out, it stays for good.
                      format: int64
                      type: integer
                    value:
                      description: The taint's value, for the operator Equal.
                      type: string
                  type: object
                type: array
            type: object
          status:
            description: Only the Local Storage Operator writes this. Without it,
              run kubectl localvolume status.
            properties:
              conditions:
                description: What the operator last observed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, for people.
                      type: string
                    observedGeneration:
                      description: The metadata.generation that this is about.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      type: string
                    type:
                      description: What was observed, such as Available.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              observedGeneration:
                description: The metadata.generation that the operator last saw.
                format: int64
                type: integer
              phase:
                description: Whether the operator had the discovery running.
                type: string
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 25ef0a9ecedd63f0deef323a05497d62fb77baf147b885abeea3a7f15f15c73d
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumediscoveryresults.local.storage.openshift.io
spec:
  conversion:
    strategy: None
  group: local.storage.openshift.io
  names:
    kind: LocalVolumeDiscoveryResult
    listKind: LocalVolumeDiscoveryResultList
    plural: localvolumediscoveryresults
    singular: localvolumediscoveryresult
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: LocalVolumeDiscoveryResult is the diskmaker's list of one node's
          devices.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: The node that this is about.
            properties:
              nodeName:
                description: The node's name.
                type: string
            required:
            - nodeName
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: What the diskmaker found on the node.
            properties:
              discoveredDevices:
                description: The block devices, except for those that are read-only,
                  suspended or partitioned.
                items:
                  properties:
                    deviceID:
                      description: A stable path under /dev/disk/by-id, if the device
                        has one. List this one in a LocalVolume.
                      type: string
                    fstype:
                      description: The filesystem on the device. It is empty for an
                        lvm or mpath device even if that holds one.
                      type: string
                    model:
                      description: The model, as the device reports it.
                      type: string
                    path:
                      description: The kernel's name, such as /dev/sdb, which can
                        change at a reboot.
                      type: string
                    property:
                      description: Rotational or NonRotational.
                      type: string
                    serial:
                      description: The serial number.
                      type: string
                    size:
                      description: The size in bytes.
                      format: int64
                      type: integer
                    status:
                      description: Whether the device looks free.
                      properties:
                        state:
                          description: 'NotAvailable means that the device has a filesystem
                            or a boot label, or is mounted or busy. Available does
                            not prove it unused: it may already have a PersistentVolume.'
                          type: string
                      type: object
                    type:
                      description: disk, part, lvm or mpath.
                      type: string
                    vendor:
                      description: The vendor, as the device reports it.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              discoveredTimeStamp:
                description: When the list last changed, or the diskmaker last started.
                  An old time does not mean that discovery has stopped.
                type: string
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 589e65ceaff19e7dceb862010ddbc0124523f49a48266ef8e47f3c94dde8e91e
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumes.local.storage.openshift.io
spec:
  conversion:
    strategy: None
  group: local.storage.openshift.io
  names:
    kind: LocalVolume
    listKind: LocalVolumeList
    plural: localvolumes
    singular: localvolume
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: LocalVolume makes a PersistentVolume of each listed device on
          the selected nodes. The diskmaker, a pod on each of those nodes, does the
          work. It takes a listed device even if that holds data.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: The devices to use, and on which nodes.
            properties:
              logLevel:
                description: Only the operator reads this. The default is Normal.
                type: string
              managementState:
                description: Only the operator reads this, so Unmanaged and Removed
                  do not stop the diskmaker. The default is Managed.
                type: string
              nodeSelector:
                description: The nodes to work on. Left out, it is every node.
                properties:
                  nodeSelectorTerms:
                    description: A node is selected if it matches any one of these
                      terms.
                    items:
                      properties:
                        matchExpressions:
                          description: Conditions on the node's labels. All must hold.
                          items:
                            properties:
                              key:
                                description: The name of the label.
                                type: string
                              operator:
                                description: In, NotIn, Exists, DoesNotExist, Gt or
                                  Lt.
                                type: string
                              values:
                                description: The values for In and NotIn, or one integer
                                  for Gt and Lt.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchFields:
                          description: Conditions on the node's name. All must hold.
                          items:
                            properties:
                              key:
                                description: Always metadata.name.
                                type: string
                              operator:
                                description: In or NotIn.
                                type: string
                              values:
                                description: Exactly one node name.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - nodeSelectorTerms
                type: object
                x-kubernetes-map-type: atomic
              storageClassDevices:
                description: 'The devices of each StorageClass. Give each class one
                  entry: of two, the diskmaker uses only the last.'
                items:
                  properties:
                    devicePaths:
                      description: Absolute paths, best under /dev/disk/by-id. A node
                        skips those that it lacks. Removing a path leaves its PersistentVolume
                        in place.
                      items:
                        type: string
                      type: array
                    forceWipeDevicesAndDestroyAllData:
                      description: Erases each listed device when a node first takes
                        it. A new or reinstalled node does so again, with no change
                        to this object.
                      type: boolean
                    fsType:
                      description: The filesystem to make in the mode Filesystem,
                        such as xfs or ext4.
                      type: string
                    storageClassName:
                      description: The StorageClass of the PersistentVolumes.
                      type: string
                    volumeMode:
                      description: Block gives a pod the raw device, and Filesystem,
                        the default, a mounted filesystem. A claim binds only to a
                        PersistentVolume of its own mode.
                      type: string
                  required:
                  - storageClassName
                  type: object
                type: array
              tolerations:
                description: The taints that the diskmaker tolerates. Volumes and
                  sets share one diskmaker, so one's tolerations apply to all.
                items:
                  properties:
                    effect:
                      description: NoSchedule, PreferNoSchedule or NoExecute. Left
                        out, it is all three.
                      type: string
                    key:
                      description: The taint's key. Left out with the operator Exists,
                        it is every taint.
                      type: string
                    operator:
                      description: Equal, the default, or Exists for any value.
                      type: string
                    tolerationSeconds:
                      description: How long the pod stays after a NoExecute taint
                        appears. Left out, it stays for good.
                      format: int64
                      type: integer
                    value:
                      description: The taint's value, for the operator Equal.
                      type: string
                  type: object
                type: array
            type: object
          status:
            description: Only the Local Storage Operator writes this. Without it,
              run kubectl localvolume status.
            properties:
              conditions:
                description: What the operator last observed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, for people.
                      type: string
                    observedGeneration:
                      description: The metadata.generation that this is about.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      type: string
                    type:
                      description: What was observed, such as Available.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              generations:
                description: The objects that the operator made.
                items:
                  properties:
                    group:
                      description: The object's API group.
                      type: string
                    hash:
                      description: A hash of content that has no generation.
                      type: string
                    lastGeneration:
                      description: The generation that the operator last saw.
                      format: int64
                      type: integer
                    name:
                      description: The object's name.
                      type: string
                    namespace:
                      description: The object's namespace.
                      type: string
                    resource:
                      description: The object's resource, such as daemonsets.
                      type: string
                  type: object
                type: array
              managementState:
                description: The managementState that the operator acted on.
                type: string
              observedGeneration:
                description: The metadata.generation that the operator last saw.
                format: int64
                type: integer
              readyReplicas:
                description: The operator's count of ready replicas.
                format: int32
                type: integer
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: 693f81cd220f7d57dfb1b0a5344f710c3b8d35b9d4d85dd21f5856092064b291
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: localvolumesets.local.storage.openshift.io
spec:
  conversion:
    strategy: None
  group: local.storage.openshift.io
  names:
    kind: LocalVolumeSet
    listKind: LocalVolumeSetList
    plural: localvolumesets
    singular: localvolumeset
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: LocalVolumeSet makes a PersistentVolume of each empty device
          that passes its filters. The diskmaker, a pod on each selected node, does
          the work. It also takes devices that are added later.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: Which devices to take, on which nodes, and for which StorageClass.
            properties:
              deviceExclusionSpec:
                description: Devices never to take. A diskmaker older than release
                  4.22 ignores this, and takes them.
                properties:
                  deviceNameFilter:
                    description: Shell patterns for kernel names, such as rbd*. They
                      are not regular expressions.
                    items:
                      type: string
                    type: array
                type: object
              deviceInclusionSpec:
                description: What a device must be like. Left out, every whole disk
                  of any size passes.
                properties:
                  deviceMechanicalProperties:
                    description: Rotational, NonRotational or both.
                    items:
                      type: string
                    type: array
                  deviceTypes:
                    description: Types as lsblk prints them, such as disk, part or
                      mpath. The default is disk. An mpath, lvm or crypt device counts
                      as empty even if it holds a filesystem.
                    items:
                      type: string
                    type: array
                  maxSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: The largest size to take. Left out, there is no limit.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  minSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: The smallest size to take, with a unit, such as 100Gi.
                      The default is 1Gi.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  models:
                    description: The model must contain one of these, in any letter
                      case.
                    items:
                      type: string
                    type: array
                  vendors:
                    description: The vendor must contain one of these, in any letter
                      case.
                    items:
                      type: string
                    type: array
                type: object
              fsType:
                description: The filesystem to make in the mode Filesystem, such as
                  xfs or ext4.
                type: string
              maxDeviceCount:
                description: The most devices to take on each node. Left out, there
                  is no limit. Lowering it frees no device.
                format: int32
                type: integer
              nodeSelector:
                description: The nodes to work on. Left out, it is every node.
                properties:
                  nodeSelectorTerms:
                    description: A node is selected if it matches any one of these
                      terms.
                    items:
                      properties:
                        matchExpressions:
                          description: Conditions on the node's labels. All must hold.
                          items:
                            properties:
                              key:
                                description: The name of the label.
                                type: string
                              operator:
                                description: In, NotIn, Exists, DoesNotExist, Gt or
                                  Lt.
                                type: string
                              values:
                                description: The values for In and NotIn, or one integer
                                  for Gt and Lt.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchFields:
                          description: Conditions on the node's name. All must hold.
                          items:
                            properties:
                              key:
                                description: Always metadata.name.
                                type: string
                              operator:
                                description: In or NotIn.
                                type: string
                              values:
                                description: Exactly one node name.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - nodeSelectorTerms
                type: object
                x-kubernetes-map-type: atomic
              storageClassName:
                description: The StorageClass of the PersistentVolumes.
                type: string
              tolerations:
                description: The taints that the diskmaker tolerates. Volumes and
                  sets share one diskmaker, so one's tolerations apply to all.
                items:
                  properties:
                    effect:
                      description: NoSchedule, PreferNoSchedule or NoExecute. Left
                        out, it is all three.
                      type: string
                    key:
                      description: The taint's key. Left out with the operator Exists,
                        it is every taint.
                      type: string
                    operator:
                      description: Equal, the default, or Exists for any value.
                      type: string
                    tolerationSeconds:
                      description: How long the pod stays after a NoExecute taint
                        appears. Left out, it stays for good.
                      format: int64
                      type: integer
                    value:
                      description: The taint's value, for the operator Equal.
                      type: string
                  type: object
                type: array
              volumeMode:
                description: Block gives a pod the raw device, and Filesystem, the
                  default, a mounted filesystem. A claim binds only to a PersistentVolume
                  of its own mode.
                type: string
            required:
            - storageClassName
            type: object
          status:
            description: Only the Local Storage Operator writes this. Without it,
              run kubectl localvolume status.
            properties:
              conditions:
                description: What the operator last observed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, for people.
                      type: string
                    observedGeneration:
                      description: The metadata.generation that this is about.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      type: string
                    type:
                      description: What was observed, such as Available.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              observedGeneration:
                description: The metadata.generation that the operator last saw.
                format: int64
                type: integer
              totalProvisionedDeviceCount:
                description: How many PersistentVolumes the set has.
                format: int32
                type: integer
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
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
    argocd.argoproj.io/sync-wave: "2"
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 648bb79c8fe3d2b31315a3fd5ee97c319c36ad6b45efe967d82b3d7cf9ad8b66
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-prometheus
  namespace: openshift-local-storage
rules:
- apiGroups:
  - ""
  resources:
  - endpoints
  - pods
  - services
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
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
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 2c3a670e91b8000eb4a12b4c33b8ec2bf749216a56ac99cbf67ff25be9278264
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-prometheus
  namespace: openshift-local-storage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: local-storage-prometheus
subjects:
- kind: ServiceAccount
  name: prometheus-k8s
  namespace: openshift-monitoring
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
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
    cache:
      hostDir: /mnt/local-storage/cache
      mountDir: /mnt/local-storage/cache
      volumeMode: Filesystem
    osds:
      hostDir: /mnt/local-storage/osds
      mountDir: /mnt/local-storage/osds
      volumeMode: Block
    tables:
      hostDir: /mnt/local-storage/tables
      mountDir: /mnt/local-storage/tables
      volumeMode: Block
    wal:
      fsType: xfs
      hostDir: /mnt/local-storage/wal
      mountDir: /mnt/local-storage/wal
      volumeMode: Filesystem
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 1c1a887ac531b3c0fa783035d76f149ba1177a8ebff6840fa1ff3ded92cd04e7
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
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 1f2d3726754697c47a20a78e069c84e96863fd335f625ad21429f7710ce0dde7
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
      annotations:
        target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
      labels:
        app: diskmaker-discovery
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values:
                - worker-0
                - worker-1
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
        image: registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9:v4.22
        imagePullPolicy: IfNotPresent
        name: diskmaker-discovery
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
      tolerations:
      - effect: NoSchedule
        key: storage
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
      - hostPath:
          path: /run/udev
          type: ""
        name: run-udev
      - name: metrics-serving-cert
        secret:
          defaultMode: 420
          secretName: discovery-metric-serving-cert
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/config-hash: 1c1a887ac531b3c0fa783035d76f149ba1177a8ebff6840fa1ff3ded92cd04e7
    lvrender.dev/spec-hash: 2e1ef2d1c8854c330749316360a24de8b31b6f8b8c7b580f792e9a38a7e9b73b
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
              - key: example.com/ceph
                operator: Exists
            - matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values:
                - worker-0
                - worker-1
                - worker-2
            - matchFields:
              - key: metadata.name
                operator: In
                values:
                - edge-0
            - matchFields:
              - key: metadata.name
                operator: In
                values:
                - edge-1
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
      tolerations:
      - effect: NoSchedule
        key: storage
        operator: Equal
        value: "true"
      - effect: NoExecute
        key: node.kubernetes.io/unreachable
        operator: Exists
        tolerationSeconds: 600
      - effect: NoExecute
        key: node.kubernetes.io/unreachable
        operator: Exists
        tolerationSeconds: 60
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
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
  name: cache
  namespace: openshift-local-storage
spec:
  logLevel: Normal
  managementState: Managed
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/ceph
        operator: In
        values:
        - ""
      - key: topology.kubernetes.io/zone
        operator: NotIn
        values:
        - a
        - b
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-2
    - matchFields:
      - key: metadata.name
        operator: In
        values:
        - edge-0
    - matchFields:
      - key: metadata.name
        operator: In
        values:
        - edge-1
  storageClassDevices:
  - devicePaths:
    - /dev/disk/by-id/wwn-0x5
    storageClassName: cache
    volumeMode: Filesystem
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "3"
  labels:
    team: db
  name: postgres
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
    - /dev/disk/by-id/wwn-0x4
    storageClassName: tables
    volumeMode: Block
  - devicePaths:
    - /dev/disk/by-id/wwn-0x1
    - /dev/disk/by-id/wwn-0x2
    - /dev/disk/by-id/wwn-0x3
    fsType: xfs
    storageClassName: wal
    volumeMode: Filesystem
  tolerations:
  - effect: NoSchedule
    key: storage
    operator: Equal
    value: "true"
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 60
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeDiscovery
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "4"
  name: auto-discover-devices
  namespace: openshift-local-storage
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-0
        - worker-1
  tolerations:
  - effect: NoSchedule
    key: storage
    operator: Equal
    value: "true"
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
    deviceMechanicalProperties:
    - NonRotational
    deviceTypes:
    - mpath
    - part
    maxSize: 1536Gi
    minSize: 1Gi
    vendors:
    - ATA
    - SEAGATE
  maxDeviceCount: 12
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: example.com/ceph
        operator: Exists
  storageClassName: osds
  tolerations:
  - effect: NoSchedule
    key: storage
    operator: Equal
    value: "true"
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 600
  volumeMode: Block
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: aaf844828bad7620ba24a0bd1a189df8ff5a116573907432261f037ded180679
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 0d9646f86955237a9abf6ab033f97bfbe71db7c7b4b8ab6efa38f2cd653ea65d
  labels:
    app: diskmaker-discovery
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-discovery-metrics
  namespace: openshift-local-storage
spec:
  endpoints:
  - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
    interval: 1m
    path: /metrics
    port: metrics
    scheme: https
    tlsConfig:
      caFile: /etc/prometheus/configmaps/serving-certs-ca-bundle/service-ca.crt
      serverName: local-storage-discovery-metrics.openshift-local-storage.svc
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
    argocd.argoproj.io/sync-wave: "2"
    lvrender.dev/spec-hash: 023084ca8e23a1c2d2a7c93acaaa3fa8461f563e648581f41d6e35ef9d4b1a03
  labels:
    app: diskmaker-manager
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-diskmaker-metrics
  namespace: openshift-local-storage
spec:
  endpoints:
  - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
    interval: 1m
    path: /metrics
    port: metrics
    scheme: https
    tlsConfig:
      caFile: /etc/prometheus/configmaps/serving-certs-ca-bundle/service-ca.crt
      serverName: local-storage-diskmaker-metrics.openshift-local-storage.svc
  namespaceSelector:
    matchNames:
    - openshift-local-storage
  selector:
    matchLabels:
      app: diskmaker-manager
