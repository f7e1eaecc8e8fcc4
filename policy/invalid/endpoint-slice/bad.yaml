apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: shop
addressType: IPv6
endpoints:
  - addresses: [192.0.2.7]
