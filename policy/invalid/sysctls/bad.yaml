apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostNetwork: true
  securityContext:
    sysctls:
      - name: net.ipv4.tcp_syncookies
        value: '1'
  containers:
    - name: app
      image: app:1.4
