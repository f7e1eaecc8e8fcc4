apiVersion: batch/v1
kind: CronJob
metadata:
  name: shop
spec:
  schedule: "@daily"
  concurrencyPolicy: Deny
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: shop:1.4
