apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  dnsPolicy: None
  dnsConfig:
    nameservers:
      - 192.0.2.53
  containers:
    - name: app
      image: app:1.4
