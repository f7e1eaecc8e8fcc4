apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  readinessGates:
    - conditionType: load balancer
  containers:
    - name: app
      image: app:1.4
