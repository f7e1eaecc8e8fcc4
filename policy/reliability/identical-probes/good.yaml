apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
    - name: app
      image: shop:1.4
      ports:
        - containerPort: 8080
      livenessProbe:
        httpGet:
          path: /alive
          port: 8080
      readinessProbe:
        httpGet:
          path: /ready
          port: 8080
