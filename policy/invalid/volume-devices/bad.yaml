apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: disk
      emptyDir: {}
  containers:
    - name: app
      image: app:1.4
      volumeDevices:
        - name: disk
          devicePath: /dev/xvda
