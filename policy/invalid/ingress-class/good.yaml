apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: shop
spec:
  controller: example.com/ingress
