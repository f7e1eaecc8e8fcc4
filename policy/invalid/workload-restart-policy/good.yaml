apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
