apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  dnsPolicy: None
  dnsConfig:
    nameservers:
      - dns.example.com
  containers:
    - name: app
      image: app:1.4
