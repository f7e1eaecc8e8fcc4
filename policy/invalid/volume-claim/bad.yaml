apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shop
spec:
  accessModes: [RWO]
  resources:
    requests:
      storage: 1Gi
