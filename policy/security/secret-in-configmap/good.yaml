apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  DB_PASSWORD_FILE: /run/secrets/db
