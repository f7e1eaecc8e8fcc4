apiVersion: v1
kind: Service
metadata:
  name: cart
spec:
  selector: {app: carts}
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
