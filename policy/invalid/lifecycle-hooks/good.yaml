apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  terminationGracePeriodSeconds: 60
  containers:
    - name: app
      image: app:1.4
      lifecycle:
        preStop:
          sleep:
            seconds: 45
