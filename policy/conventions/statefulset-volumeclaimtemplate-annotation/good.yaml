apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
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
  volumeClaimTemplates:
    - metadata:
        name: data
        annotations:
          backup: daily
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
