apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  initContainers:
    - name: proxy
      image: proxy:2.1
      readinessProbe:
        tcpSocket:
          port: 9000
  containers:
    - name: app
      image: app:1.4
