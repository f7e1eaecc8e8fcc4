apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: warehuose
---
apiVersion: v1
kind: Namespace
metadata:
  name: warehouse
