apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: app:1.4
      resources:
        requests:
          memory: 1Gi
        limits:
          memory: 1Gi
