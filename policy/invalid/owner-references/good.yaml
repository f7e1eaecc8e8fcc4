apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: shop
      uid: 5f0c6a52-3c1e-4b7a-9d55-0e6c2f1b8a90
