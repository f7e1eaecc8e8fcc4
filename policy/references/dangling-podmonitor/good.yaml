apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: cart
spec:
  selector:
    matchLabels: {app: cart}
  podMetricsEndpoints:
    - port: http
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
      ports:
        - {name: http, containerPort: 8080}
