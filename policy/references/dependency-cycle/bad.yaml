apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  path: ./shop
  dependsOn: [{name: storage}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: storage
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  path: ./storage
  dependsOn: [{name: shop}]
