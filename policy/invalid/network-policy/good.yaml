apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shop
spec:
  podSelector: {}
  egress:
    - to:
        - ipBlock:
            cidr: 192.0.2.7/32
