apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  containers:
    - name: cart
      image: cart:1.4
      ports:
        - {name: http, containerPort: 8080}
      livenessProbe:
        httpGet: {path: /health, port: web}
