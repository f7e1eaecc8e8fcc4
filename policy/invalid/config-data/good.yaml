apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  app.conf: debug = false
