apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: app-conf
      configMap:
        name: app.conf
  containers:
    - name: app
      image: app:1.4
