apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: orders
spec:
  groups:
    - name: orders
      rules:
        - alert: OrdersFail
          expr: rate(sum(orders_failed_total)[5m]) > 1
          for: 10m
