apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  podManagementPolicy: OrderedReady
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: app
          image: shop:1.4
