apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: warehouse
---
apiVersion: v1
kind: Namespace
metadata:
  name: warehouse
