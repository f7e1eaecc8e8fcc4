apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1-5
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.5
