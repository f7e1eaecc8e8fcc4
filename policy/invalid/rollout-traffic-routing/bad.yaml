apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: shop
spec:
  strategy:
    canary:
      stableService: shop
      canaryService: shop-canary
      trafficRouting:
        nginx:
          stableIngress: shop
        managedRoutes:
          - name: beta
      steps:
        - setHeaderRoute:
            name: beta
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
