apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
spec:
  rules:
    - http:
        paths:
          - path: /cart
            backend:
              service:
                name: cart
                port:
                  number: 80
