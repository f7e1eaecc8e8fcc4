apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes:
          operator: In
          values: [42, 1]
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
