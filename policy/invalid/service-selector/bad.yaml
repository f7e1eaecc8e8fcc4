apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector:
    version: 1.4.0+build7
  ports:
    - port: 80
