apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  ownerReferences:
    - {apiVersion: v1, kind: Pod, name: carts, uid: 5f0c7b1e-3a52-4c1d-9d47-2b6f8e0a1c33}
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
