apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
spec:
  parentRefs:
    - {name: edge, sectionName: web}
  hostnames: [shop.example.org]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
spec:
  gatewayClassName: proxy
  listeners:
    - {name: web, port: 80, protocol: HTTP, hostname: "*.example.com"}
