apiVersion: argoproj.io/v1alpha1
kind: Rollout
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
  strategy:
    canary:
      steps:
        - analysis:
            templates:
              - templateName: smoke
            args:
              - {name: host, value: cart}
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata:
  name: smoke
spec:
  args:
    - name: host
  metrics:
    - name: up
      provider:
        web: {url: "http://{{args.host}}/healthz"}
