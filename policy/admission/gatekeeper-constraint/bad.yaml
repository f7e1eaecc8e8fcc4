apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: fewreplicas
spec:
  crd:
    spec:
      names: {kind: FewReplicas}
  targets:
    - target: admission.k8s.gatekeeper.sh
      rego: |
        package fewreplicas

        violation[{"msg": "at most five replicas"}] {
          input.review.object.spec.replicas > 5
        }
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: FewReplicas
metadata:
  name: deployments
spec:
  match:
    kinds:
      - {apiGroups: [apps], kinds: [Deployment]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 9
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: shop:1.4
