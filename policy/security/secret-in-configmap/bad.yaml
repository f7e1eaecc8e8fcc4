apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  DB_PASSWORD: hunter2
