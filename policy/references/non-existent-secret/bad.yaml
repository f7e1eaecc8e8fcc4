apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
      envFrom:
        - secretRef: {name: logins}
---
apiVersion: v1
kind: Secret
metadata:
  name: login
stringData:
  user: cart
