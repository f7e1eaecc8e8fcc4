apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-v2
immutable: true
data:
  mode: fast
