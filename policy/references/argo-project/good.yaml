apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  project: retail
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://example.com/shop.git", path: deploy}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: retail
spec:
  sourceRepos: ["*"]
  destinations: [{server: "*", namespace: shop}]
