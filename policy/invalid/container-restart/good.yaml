apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  initContainers:
    - name: proxy
      image: proxy:2.1
      restartPolicy: Always
  containers:
    - name: app
      image: app:1.4
