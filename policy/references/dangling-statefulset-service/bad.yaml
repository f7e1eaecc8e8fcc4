apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cart
spec:
  serviceName: cart-headless
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
        - name: cart
          image: cart:1.4
---
apiVersion: v1
kind: Service
metadata:
  name: cart
spec:
  clusterIP: None
  selector: {app: cart}
