apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: disk.csi.example.com
spec:
  tokenRequests:
    - audience: vault
      expirationSeconds: 600
