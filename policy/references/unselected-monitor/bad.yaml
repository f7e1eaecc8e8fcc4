apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: shop
spec:
  groups: []
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: watch
spec:
  ruleSelector:
    matchLabels: {release: watch}
