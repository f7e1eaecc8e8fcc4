apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
  serviceAccountName: cart
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cart
