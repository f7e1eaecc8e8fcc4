apiVersion: batch/v1
kind: CronJob
metadata:
  name: shop
spec:
  schedule: "@daily"
  timeZone: Europe/Munich
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: shop:1.4
