apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata:
  name: shop
  annotations:
    ignore.crosscheck/removed-api: applied to an old cluster
spec:
  podSelector: {}
