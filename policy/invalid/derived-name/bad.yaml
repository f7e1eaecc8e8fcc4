apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly-report-of-orders-that-were-returned-unopened-eu
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: shop:1.4
