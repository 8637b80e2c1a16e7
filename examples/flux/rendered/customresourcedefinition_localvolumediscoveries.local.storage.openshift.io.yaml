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
