apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  selector:
    matchLabels: {app: cart, tier: web}
  template:
    metadata:
      labels: {app: cart, tier: web}
    spec:
      containers:
        - name: app
          image: shop:1.4
