apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  type: ClusterIP
  externalTrafficPolicy: Local
  ports:
    - port: 80
