apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: cart
  namespace: shop
spec:
  project: default
  source: {repoURL: "https://charts.example.com", chart: cart, targetRevision: 1.0.0}
  destination:
    name: in-cluster
    namespace: argocd
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
  namespace: argocd
spec:
  project: default
  source: {repoURL: "https://charts.example.com", chart: web, targetRevision: 1.0.0}
  destination:
    name: in-cluster
    namespace: shop
