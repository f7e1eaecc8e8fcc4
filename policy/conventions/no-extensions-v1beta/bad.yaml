apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata:
  name: shop
spec:
  podSelector: {}
