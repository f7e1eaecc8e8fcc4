apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: cart
spec:
  strategy:
    blueGreen: {activeService: cart-active}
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
  selector: {app: cart}
  ports:
    - {name: http, port: 80}
