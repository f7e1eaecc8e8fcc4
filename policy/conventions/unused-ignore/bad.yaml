apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    ignore.crosscheck/unknown-field: needed by an older operator
