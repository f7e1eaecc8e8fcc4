apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-v1
immutable: true
data:
  mode: fast
