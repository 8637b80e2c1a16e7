# Retain keeps a disk's data when its claim is deleted. A class that is not written here is
# generated with Delete, which wipes the disk. Choose before the first sync: it cannot be changed later.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local-postgres
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
