apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: gpus
  namespace: shop
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          adminAccess: true
