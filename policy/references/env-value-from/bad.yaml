apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
      env:
        - name: REGION
          valueFrom:
            configMapKeyRef: {name: settings, key: regoin}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  region: north
