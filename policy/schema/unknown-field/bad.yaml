apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutible: true
