apiVersion: v1
kind: PersistentVolume
metadata:
  name: exports
spec:
  capacity:
    storage: 10Gi
  accessModes: [ReadWriteMany]
  nfs:
    server: nfs.example.com
    path: /exports
