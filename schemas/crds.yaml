# Generated from the Go types by "make generate". Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: localvolumes.local.storage.openshift.io
spec:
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
  name: localvolumedevicelinks.local.storage.openshift.io
spec:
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
  name: localvolumediscoveries.local.storage.openshift.io
spec:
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
  name: localvolumediscoveryresults.local.storage.openshift.io
spec:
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
  name: localvolumesets.local.storage.openshift.io
spec:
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
