apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: shop
spec:
  secretStoreRef: {name: valut, kind: SecretStore}
  data:
    - {secretKey: token, remoteRef: {key: shop}}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: vault
spec:
  provider:
    fake: {data: []}
