apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priorityClassName: High
  containers:
    - name: app
      image: app:1.4
