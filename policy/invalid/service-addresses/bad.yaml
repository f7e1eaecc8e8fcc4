apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4, IPv6]
  ports:
    - port: 80
