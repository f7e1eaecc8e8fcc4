apiVersion: v1
kind: Endpoints
metadata:
  name: shop
subsets:
  - addresses:
      - ip: 192.0.2.7
    ports:
      - port: 5432
