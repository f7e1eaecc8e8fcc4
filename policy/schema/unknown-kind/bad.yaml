apiVersion: v1
kind: Configmap
metadata:
  name: settings
data:
  mode: fast
