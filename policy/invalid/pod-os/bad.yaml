apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  os:
    name: windows
  securityContext:
    runAsUser: 1000
  containers:
    - name: app
      image: app:1.4
