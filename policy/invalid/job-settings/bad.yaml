apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  completionMode: NonIndexed
  completions: 5
  backoffLimitPerIndex: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
