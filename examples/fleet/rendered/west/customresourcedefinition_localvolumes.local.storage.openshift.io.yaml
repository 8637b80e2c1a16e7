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
