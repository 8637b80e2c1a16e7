# OpenShift Data Foundation's Ceph cluster, for three nodes with four disks each.
# Its operator and namespace are installed apart from this directory.
apiVersion: ocs.openshift.io/v1
kind: StorageCluster
metadata:
  name: ocs-storagecluster
  namespace: openshift-storage
  annotations:
    # The gate is in the set's wave, 0, so Argo CD applies this once the gate has opened.
    # Flux has no waves: there, move this file to a Kustomization that depends on this one.
    argocd.argoproj.io/sync-wave: "1"
    # Deleting it deletes Ceph.
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  flexibleScaling: true
  monDataDirHostPath: /var/lib/rook
  storageDeviceSets:
  - name: localblock
    count: 12 # disks in all
    replica: 1
    portable: false
    dataPVCTemplate:
      spec:
        storageClassName: localblock
        volumeMode: Block
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 500Gi
