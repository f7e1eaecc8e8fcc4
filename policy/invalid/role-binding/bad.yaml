apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop
roleRef:
  kind: ClusterRole
  name: view
subjects:
  - kind: ServiceAccount
    name: shop
