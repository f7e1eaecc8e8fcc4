apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: conf
      configMap:
        name: web
        items:
          - key: app.ini
            path: /etc/app.ini
  containers:
    - name: app
      image: app:1.4
