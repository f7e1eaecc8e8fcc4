apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  readinessGates:
    - conditionType: example.com/load-balancer
  containers:
    - name: app
      image: app:1.4
