apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  completionMode: Indexed
  completions: 5
  successPolicy:
    rules:
      - succeededIndexes: 0-4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
