apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  serviceAccountName: web
  volumes:
    - name: token
      projected:
        sources:
          - serviceAccountToken:
              path: token
              expirationSeconds: 600
  containers:
    - name: app
      image: app:1.4
