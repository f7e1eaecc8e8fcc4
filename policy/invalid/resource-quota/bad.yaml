apiVersion: v1
kind: ResourceQuota
metadata:
  name: totals
spec:
  hard:
    deployments: "10"
