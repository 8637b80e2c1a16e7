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
