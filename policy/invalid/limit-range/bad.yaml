apiVersion: v1
kind: LimitRange
metadata:
  name: containers
spec:
  limits:
    - type: Container
      default:
        memory: 2Gi
      max:
        memory: 1Gi
