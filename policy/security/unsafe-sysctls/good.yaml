apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
    - name: app
      image: shop:1.4
  securityContext:
    sysctls:
      - name: net.ipv4.tcp_syncookies
        value: '1'
