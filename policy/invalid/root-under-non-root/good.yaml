apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  securityContext: {runAsNonRoot: true}
  containers:
    - name: cart
      image: cart:1.4
      securityContext: {runAsUser: 1000}
