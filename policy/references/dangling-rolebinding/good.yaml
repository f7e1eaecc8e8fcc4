apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cart
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: cart}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cart
