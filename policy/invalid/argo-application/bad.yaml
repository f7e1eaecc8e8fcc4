apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  project: default
  destination: {name: in-cluster, server: "https://kubernetes.default.svc", namespace: shop}
  source: {repoURL: "https://example.com/shop.git", path: deploy}
