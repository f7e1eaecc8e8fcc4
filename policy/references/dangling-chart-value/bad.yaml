apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cart
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: cart}
  values:
    env:
      - name: REGION
        valueFrom:
          configMapKeyRef: {name: settings, key: zone}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: cart
spec:
  interval: 1h
  url: oci://registry.example.com/charts/cart
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  region: north
