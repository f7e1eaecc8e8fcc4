apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: registry.example.com/shop//cart:1.4
