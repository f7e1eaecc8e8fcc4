apiVersion: v1
kind: Service
metadata:
  name: cart-headless
spec:
  clusterIP: None
  ports:
    - port: 80
