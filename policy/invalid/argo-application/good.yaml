apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://example.com/shop.git", path: deploy}
