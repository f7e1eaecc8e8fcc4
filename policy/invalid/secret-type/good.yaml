apiVersion: v1
kind: Secret
metadata:
  name: shop
type: kubernetes.io/basic-auth
stringData:
  username: shop
