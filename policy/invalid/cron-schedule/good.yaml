apiVersion: batch/v1
kind: CronJob
metadata:
  name: shop
spec:
  schedule: 30 2 * * 0
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: shop:1.4
