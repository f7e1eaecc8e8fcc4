apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: config
      configMap:
        name: web
  containers:
    - name: app
      image: app:1.4
      volumeMounts:
        - name: conf
          mountPath: /etc/app
