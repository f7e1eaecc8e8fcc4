apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  type: NodePort
  externalTrafficPolicy: Local
  ports:
    - port: 80
