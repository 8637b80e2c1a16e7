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
