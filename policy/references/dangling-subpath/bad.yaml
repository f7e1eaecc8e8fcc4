apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
      volumeMounts:
        - {name: settings, mountPath: /etc/cart/cart.yml, subPath: cart.yaml}
  volumes:
    - name: settings
      configMap: {name: settings}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  cart.yml: "region: north"
