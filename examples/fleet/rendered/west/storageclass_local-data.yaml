apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local-data
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
