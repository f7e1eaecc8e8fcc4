apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1-4
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
