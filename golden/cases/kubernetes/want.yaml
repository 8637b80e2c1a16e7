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
    lvrender.dev/spec-hash: a53150158f75be13e3169a5d9db5fbae5b189b072522996d6da488d50ccdad8b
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
        image: registry.redhat.io/openshift5/ose-local-storage-diskmaker-rhel9:v5.0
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
    lvrender.dev/spec-hash: 8a0af4e427831597398899ccd3295c84b78b60042424476ad398c0b52478b2bf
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
        image: registry.redhat.io/openshift5/ose-local-storage-diskmaker-rhel9:v5.0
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
  deviceExclusionSpec:
    deviceNameFilter:
    - drbd*
    - nbd*
    - rbd*
    - zd*
    - zram*
  maxDeviceCount: 2
  storageClassName: bulk
  volumeMode: Filesystem
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
    lvrender.dev/spec-hash: fa5600c5aa1f0d11b9b968e190c4b88a7cc1f41ff6a4f53e2e54ef68f7f3a013
  labels:
    app: local-storage-operator
    app.kubernetes.io/managed-by: lvrender
  name: local-storage-operator
  namespace: local-storage
spec:
  groups:
  - name: diskmaker-discovery
    rules:
    - alert: LocalStorageDiscoveryUnavailable
      annotations:
        description: The device lists of {{ $value }} nodes are going stale. Read
          the logs of the diskmaker-discovery pods.
        summary: Some nodes have no ready discovery pod.
      expr: kube_daemonset_status_desired_number_scheduled{namespace="local-storage",daemonset="diskmaker-discovery"}
        - kube_daemonset_status_number_available{namespace="local-storage",daemonset="diskmaker-discovery"}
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
      expr: kube_daemonset_status_desired_number_scheduled{namespace="local-storage",daemonset="diskmaker-manager"}
        == 0
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDiskmakerUnavailable
      annotations:
        description: On {{ $value }} nodes, released PVs are not wiped and new disks
          get no PV. Run kubectl localvolume status.
        summary: Some nodes have no ready diskmaker.
      expr: kube_daemonset_status_desired_number_scheduled{namespace="local-storage",daemonset="diskmaker-manager"}
        - kube_daemonset_status_number_available{namespace="local-storage",daemonset="diskmaker-manager"}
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
      expr: lso_lv_orphaned_symlink_count{namespace="local-storage",storageClass=~"logs"}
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
      expr: lso_lvset_orphaned_symlink_count{namespace="local-storage",storageClass=~"bulk"}
        > 0
      for: 1h
      labels:
        severity: warning
    - alert: LocalStorageDeviceLinkMoved
      annotations:
        description: '{{ $labels.persistent_volume }} may lose its disk when the node
          is upgraded. Choose a policy on its LocalVolumeDeviceLink.'
        summary: A PV's symlink does not use its disk's preferred path.
      expr: lso_device_link_mismatch{namespace="local-storage",policy="None"} == 1
        unless lso_device_link_without_stable_path{namespace="local-storage"}
      for: 15m
      labels:
        severity: warning
    - alert: LocalStorageDeviceWithoutStablePath
      annotations:
        description: After a reboot {{ $labels.persistent_volume }} may point at another
          disk. Give the disk a serial number, or move the data.
        summary: A PV's disk has no path under /dev/disk/by-id.
      expr: lso_device_link_without_stable_path{namespace="local-storage",policy="None"}
        == 1
      for: 15m
      labels:
        severity: warning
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
