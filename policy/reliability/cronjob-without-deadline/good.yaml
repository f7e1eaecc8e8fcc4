apiVersion: batch/v1
kind: CronJob
metadata:
  name: shop
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: shop:1.4
  startingDeadlineSeconds: 600
