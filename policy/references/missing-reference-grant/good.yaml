apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
  namespace: edge
spec:
  rules:
    - backendRefs:
        - {name: cart, namespace: shop, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  type: ExternalName
  externalName: cart.example.com
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: edge
  namespace: shop
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: edge}
  to:
    - {group: "", kind: Service}
