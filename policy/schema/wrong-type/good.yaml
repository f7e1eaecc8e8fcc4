apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  port: "8080"
