apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  labels:
    branch: feature/login
