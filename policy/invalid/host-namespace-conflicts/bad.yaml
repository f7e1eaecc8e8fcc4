apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostUsers: false
  hostPID: true
  containers:
    - name: app
      image: app:1.4
