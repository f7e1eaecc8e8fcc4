apiVersion: v1
kind: Secret
metadata:
  name: shop
type: kubernetes.io/tls
stringData:
  username: shop
