apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  restartPolicy: never
  containers:
    - name: app
      image: app:1.4
