apiVersion: v1
kind: Pod
metadata:
  name: vpn
spec:
  containers:
    - name: vpn
      image: vpn:1.4
      securityContext:
        privileged: true
