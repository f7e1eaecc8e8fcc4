apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: shop
allowPrivilegedContainer: true
