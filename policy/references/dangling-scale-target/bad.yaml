apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: cart
spec:
  scaleTargetRef: {name: carts}
  triggers:
    - {type: cpu, metricType: Utilization, metadata: {value: "60"}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
        - name: cart
          image: cart:1.4
