apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    lvrender.dev/spec-hash: 31068c2d33ff6768abc751c1b3840bb04a91cad1a25bec73af407d0df16542d9
  labels:
    app.kubernetes.io/managed-by: lvrender
  name: osds
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
