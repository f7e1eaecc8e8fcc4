apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  finalizers: [example.com/clean-up]
