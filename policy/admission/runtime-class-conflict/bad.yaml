apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: runsc
scheduling:
  nodeSelector: {pool: sandbox}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      runtimeClassName: sandbox
      nodeSelector: {pool: general}
      containers:
        - name: app
          image: shop:1.4
