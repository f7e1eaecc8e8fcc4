apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: shop
spec:
  leaseDurationSeconds: 0
