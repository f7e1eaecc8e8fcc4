apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostname: web
  subdomain: shop
  containers:
    - name: app
      image: app:1.4
