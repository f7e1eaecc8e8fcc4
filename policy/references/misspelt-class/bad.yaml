apiVersion: v1
kind: Pod
metadata:
  name: cart
  labels: {app: cart}
spec:
  priorityClassName: chekout
  containers:
    - name: cart
      image: cart:1.4
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: checkout
value: 1000
