apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    disk: fast-ssd
  containers:
    - name: app
      image: app:1.4
