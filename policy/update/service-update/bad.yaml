apiVersion: v1
kind: Service
metadata:
  name: cart
spec:
  clusterIP: None
  ports:
    - port: 80
