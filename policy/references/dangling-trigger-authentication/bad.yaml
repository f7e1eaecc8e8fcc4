apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: queue
spec:
  secretTargetRef:
    - {parameter: host, name: queue, key: url}
---
apiVersion: v1
kind: Secret
metadata:
  name: queue
stringData:
  address: amqp://queue.example.com
