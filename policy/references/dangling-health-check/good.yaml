apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
spec:
  interval: 10m
  prune: true
  targetNamespace: default
  sourceRef: {kind: OCIRepository, name: shop}
  healthChecks:
    - {apiVersion: v1, kind: Pod, name: cart, namespace: default}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: shop
spec:
  interval: 1h
  url: oci://registry.example.com/shop
---
apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
