apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: app:1.4
      envFrom:
        - configMapRef:
            name: web
        - secretRef:
            name: web
