apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: shop
