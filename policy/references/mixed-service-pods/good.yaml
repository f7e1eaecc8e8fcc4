apiVersion: v1
kind: Service
metadata:
  name: cart
spec:
  selector: {app: cart, part: web}
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart, part: web}
spec:
  containers:
    - name: cart
      image: cart:1.4
      ports:
        - containerPort: 80
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-worker
  labels: {app: cart, part: worker}
spec:
  containers:
    - name: cart-worker
      image: cart:1.4
