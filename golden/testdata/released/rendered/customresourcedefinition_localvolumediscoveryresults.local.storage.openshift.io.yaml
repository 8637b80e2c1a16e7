apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: "2"
    kustomize.toolkit.fluxcd.io/prune: disabled
    lvrender.dev/spec-hash: c2ec27a91a1413775b5f92554678d412dc826dc41f8ba2268c012ece3dd6348d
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
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              nodeName:
                type: string
            required:
            - nodeName
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            properties:
              discoveredDevices:
                items:
                  properties:
                    deviceID:
                      type: string
                    fstype:
                      type: string
                    model:
                      type: string
                    path:
                      type: string
                    property:
                      type: string
                    serial:
                      type: string
                    size:
                      format: int64
                      type: integer
                    status:
                      properties:
                        state:
                          type: string
                      type: object
                    type:
                      type: string
                    vendor:
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              discoveredTimeStamp:
                type: string
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
