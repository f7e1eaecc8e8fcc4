apiVersion: v1
kind: ResourceQuota
metadata:
  name: totals
spec:
  hard:
    count/deployments.apps: "10"
