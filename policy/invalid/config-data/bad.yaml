apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  conf.d/app.conf: debug = false
