apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels:
    owner: web
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: app
          image: shop:1.4
