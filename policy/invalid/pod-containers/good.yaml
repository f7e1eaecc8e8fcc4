apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: my-app
      image: app:1.4
