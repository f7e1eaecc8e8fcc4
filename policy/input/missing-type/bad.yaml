kind: ConfigMap
metadata:
  name: settings
data:
  mode: fast
