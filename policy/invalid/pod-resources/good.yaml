apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  resources:
    requests:
      cpu: 2
  containers:
    - name: app
      image: app:1.4
      resources:
        requests:
          cpu: 2
