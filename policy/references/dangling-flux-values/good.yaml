apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  path: ./shop
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: settings}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  REGION: north
