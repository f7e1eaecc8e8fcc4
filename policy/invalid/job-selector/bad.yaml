apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: shop:1.4
    metadata:
      labels:
        controller-uid: 5f0c6a52
  selector:
    matchLabels:
      controller-uid: 5f0c6a52
