apiVersion: v1
data:
  mode: fast
kind: ConfigMap
metadata:
  name: settings
