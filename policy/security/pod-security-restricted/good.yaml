apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
    - name: app
      image: shop:1.4
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
  securityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
