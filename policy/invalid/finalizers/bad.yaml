apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  finalizers: [clean-up]
