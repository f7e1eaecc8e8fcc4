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
          values: [1, 42]
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
