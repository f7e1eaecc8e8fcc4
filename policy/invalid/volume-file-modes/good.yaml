apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: scripts
      configMap:
        name: scripts
        defaultMode: 493
  containers:
    - name: app
      image: app:1.4
