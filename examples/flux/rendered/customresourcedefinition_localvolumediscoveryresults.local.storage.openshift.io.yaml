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
