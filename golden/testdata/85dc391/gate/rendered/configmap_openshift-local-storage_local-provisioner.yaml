apiVersion: v1
data:
  nodeLabelsForPV: |
    - kubernetes.io/hostname
  storageClassMap: |
    db:
      hostDir: /mnt/local-storage/db
      mountDir: /mnt/local-storage/db
      volumeMode: Filesystem
    osds:
      hostDir: /mnt/local-storage/osds
      mountDir: /mnt/local-storage/osds
      volumeMode: Block
  useAlphaAPI: |
    false
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 74fd3a20dfa7a36bd35aed9135cd74f3bab016d3d641ff9d48d980d2910ad973
  labels:
    app: local-provisioner
    app.kubernetes.io/managed-by: lvrender
  name: local-provisioner
  namespace: openshift-local-storage
